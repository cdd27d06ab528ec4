package fetch_test

import (
	"context"
	"net"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed/fetch"
)

// forgettable is a connection that a router can forget: what is written then goes nowhere.
type forgettable struct {
	net.Conn
	forgotten *atomic.Bool
}

func (c forgettable) Write(p []byte) (int, error) {
	if c.forgotten.Load() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

func TestASilentHTTP2ConnectionIsGivenUp(t *testing.T) {
	certified, trusting := newTLSSite(t)
	synctest.Test(t, func(t *testing.T) {
		listener := make(pipes)
		server := &http.Server{Handler: http.HandlerFunc(protocolFeed), TLSConfig: certified.TLS.Clone()}
		go func() { _ = server.ServeTLS(listener, "", "") }()
		defer server.Close()

		var forgotten []*atomic.Bool
		transport := fetch.NewTransport(trusting)
		transport.DialContext = func(context.Context, string, string) (net.Conn, error) {
			ours, theirs := net.Pipe()
			listener <- theirs
			forgotten = append(forgotten, new(atomic.Bool))
			return forgettable{ours, forgotten[len(forgotten)-1]}, nil
		}
		defer transport.CloseIdleConnections()
		client, state := &fetch.Client{AllowPrivate: true, Transport: transport}, fetch.State{URL: "https://127.0.0.1/feed"}
		assert.EqualValues(t, "HTTP/2.0", mustPoll(t, client, state).Feed.Description)

		synctest.Wait()
		forgotten[0].Store(true)
		_, err := client.Poll(t.Context(), state)
		require.Error(t, err)
		mustPoll(t, client, state)
		assert.Len(t, forgotten, 2)
	})
}
