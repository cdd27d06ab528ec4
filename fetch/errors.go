package fetch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/anyfeed-go/anyfeed/internal/redact"
)

// Errors to test for with errors.Is. Input that is no feed gives anyfeed.ErrNotFeed, and too
// many bytes, redirects or pages give anyfeed.ErrLimit. No error shows a URL's credentials or query,
// or what looks like a token in its path.
var (
	// ErrGone is status 410: the feed was removed for good.
	ErrGone = errors.New("the feed is gone")
	// ErrTimeout is the end of Client.Timeout, or of the context's deadline.
	ErrTimeout = errors.New("timed out")
	// ErrRefusedAddress is an address that is not public, and not in Client.Allow.
	ErrRefusedAddress = errors.New("refused address")
	// ErrBadURL is a URL, given or redirected to, that is malformed or is not http or https.
	ErrBadURL = errors.New("bad URL")
	// ErrBadSetting is a field of the Client that cannot work, or a proxy that does not. It leaves the State as it was.
	ErrBadSetting = errors.New("bad setting")
	// ErrDeferred is a feed that PollAll did not ask for, because its host has asked for a rest.
	// It is no failure of the feed's, and State.NextPoll has moved past the rest.
	ErrDeferred = errors.New("deferred")
)

// StatusError is an HTTP status that brings no feed.
type StatusError struct {
	Code int
}

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", e.Code, http.StatusText(e.Code)))
}

// Is makes status 410 match ErrGone.
func (e *StatusError) Is(target error) bool { return target == ErrGone && e.Code == http.StatusGone }

// requestError says which URL failed, without its secrets.
type requestError struct {
	url        string
	hasSecrets bool
	err        error
}

func (e *requestError) Error() string {
	cause := e.err.Error()
	// A quotation is the server's own text, which may repeat the request.
	if before, _, quotes := strings.Cut(cause, `"`); quotes && e.hasSecrets {
		cause = before + "…"
	}
	return e.url + ": " + cause
}

func (e *requestError) Unwrap() error { return e.err }

// explain wraps an error of the exchange that began at start and got as far as last.
func explain(ctx context.Context, err error, start, last *url.URL) error {
	if !errors.As(err, new(*StatusError)) {
		err = markTimeout(ctx, err)
	}
	where := publicPart(start)
	if publicPart(last) != where {
		where += " (redirected to " + publicPart(last) + ")"
	}
	return &requestError{where, hasSecrets(start) || hasSecrets(last), err}
}

// markTimeout makes err match ErrTimeout if the context's time, or a dial's, has run out.
func markTimeout(ctx context.Context, err error) error {
	if errors.Is(context.Cause(ctx), context.DeadlineExceeded) || errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("%w: %w", ErrTimeout, context.DeadlineExceeded)
	}
	if network, ok := errors.AsType[net.Error](err); ok && network.Timeout() {
		return fmt.Errorf("%w: %w", ErrTimeout, err)
	}
	return err
}

func publicPart(u *url.URL) string { return redact.URL(u.String()) }

func hasSecrets(u *url.URL) bool { return publicPart(u) != u.String() }
