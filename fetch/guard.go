package fetch

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"code.dny.dev/ssrf"
	"golang.org/x/net/idna"
)

// guard refuses the addresses that are not on the public internet.
type guard struct {
	off   bool
	allow []netip.Prefix
}

var publicAddresses = ssrf.New()

func (g guard) equal(other guard) bool {
	return g.off == other.off && slices.Equal(g.allow, other.allow)
}

func (g guard) checkAddress(addr netip.Addr) error {
	written := addr.WithZone("")
	target := written.Unmap()
	if ssrf.IPv6NAT64Prefix.Contains(target) {
		// An IPv6-only network reaches every IPv4 site this way.
		target = netip.AddrFrom4([4]byte(target.AsSlice()[12:]))
	}
	allowed := slices.ContainsFunc(g.allow, func(p netip.Prefix) bool { return p.Contains(target) || p.Contains(written) })
	if g.off || allowed || target.IsValid() && publicAddresses.SafeAddr(target) == nil {
		return nil
	}
	return fmt.Errorf("%w: %s is not public: list it in Client.Allow, or set AllowPrivate", ErrRefusedAddress, addr)
}

// checkDial sees each address as it is dialled, which no redirect or DNS answer can get around.
func (g guard) checkDial(_, address string, _ syscall.RawConn) error {
	target, _ := netip.ParseAddrPort(address) // what cannot be parsed is invalid, and so refused
	return g.checkAddress(target.Addr())
}

// lookupTimeout is short, since a network that has a proxy may drop all DNS queries.
const lookupTimeout = 3 * time.Second

// localName matches what only a local resolver can know: a single label, a domain kept for
// private use, or an address in an old spelling, such as 127.1 or 0x7f.0.0.0x1.
var localName = regexp.MustCompile(`^[^.]*$|\.(localhost|localdomain|local|internal|home\.arpa|\d+|0x[\da-f]*)$`)

// checkHost stands in for checkDial when a proxy does the dialling.
func (g guard) checkHost(ctx context.Context, host string) error {
	if g.off {
		return nil
	}
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii // as net/http will send it, which turns full-width digits into plain ones
	}
	if addr, err := netip.ParseAddr(host); err == nil {
		return g.checkAddress(addr)
	}
	lookup, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	// Behind a proxy there is often no public DNS, so a name that is unknown here is left to the proxy.
	addrs, _ := net.DefaultResolver.LookupNetIP(lookup, "ip", host)
	for _, addr := range addrs {
		if err := g.checkAddress(addr.Unmap()); err != nil {
			return err
		}
	}
	if len(addrs) == 0 && ctx.Err() == nil && localName.MatchString(strings.ToLower(strings.TrimRight(host, "."))) {
		return fmt.Errorf("%w: %s is not a public name, and has no address to look for in Client.Allow", ErrRefusedAddress, host)
	}
	return ctx.Err()
}
