package fetch

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Nothing here is dialled: the check is a pure function.
func TestCheckAddress(t *testing.T) {
	for address := range strings.FieldsSeq(`0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 169.254.0.1 172.31.255.255 192.0.0.1 192.0.2.1
		192.88.99.1 192.168.1.1 198.18.0.1 198.51.100.1 203.0.113.1 224.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 ::ffff:0.0.0.0
		64:ff9b::10.0.0.1 64:ff9b:1::1 100::1 2001::1 2001:db8::1 2001:db8::1%eth0 2002:a00:1:: 3fff::1 5f00::1 fc00::1 fe80::1%eth0 fec0::1 ff02::1`) {
		require.ErrorIs(t, guard{}.checkAddress(netip.MustParseAddr(address)), ErrRefusedAddress, address)
	}
	require.ErrorIs(t, guard{}.checkAddress(netip.Addr{}), ErrRefusedAddress)
	for address := range strings.FieldsSeq("11.0.0.1 172.32.0.1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1 2a00::1") {
		require.NoError(t, guard{}.checkAddress(netip.MustParseAddr(address)), address)
	}
}

func TestAllowedAddresses(t *testing.T) {
	g := guard{allow: []netip.Prefix{netip.MustParsePrefix("10.1.0.0/16"), netip.MustParsePrefix("fe80::/64")}}
	for address := range strings.FieldsSeq("10.1.2.3 ::ffff:10.1.2.3 64:ff9b::10.1.2.3 fe80::1%eth0 11.0.0.1") {
		require.NoError(t, g.checkAddress(netip.MustParseAddr(address)), address)
	}
	require.ErrorContains(t, g.checkAddress(netip.MustParseAddr("10.2.0.1")), "Client.Allow")
}

// The names are answered by TestMain's resolver.
func TestCheckHost(t *testing.T) {
	g := guard{allow: []netip.Prefix{netip.MustParsePrefix("127.0.0.2/32")}}
	for host := range strings.FieldsSeq(`127.0.0.1 ::1 127.0.0.1. １２７.０.０.１ 127.1 2130706433 0177.0.0.1 0x7f.0.0.0X1
		localhost LocalHost. a.localhost wiki printer.local db.internal nas.home.arpa private.example mixed.example`) {
		err := g.checkHost(t.Context(), host)
		require.ErrorIs(t, err, ErrRefusedAddress, host)
		require.ErrorContains(t, err, "Client.Allow")
		require.NoError(t, guard{off: true}.checkHost(t.Context(), host))
	}
	for host := range strings.FieldsSeq("127.0.0.2 allowed.example unknown.example 37.example local.unknown.example") {
		require.NoError(t, g.checkHost(t.Context(), host), host)
	}
}

func TestCredentialsFollowOnlyAnUpgrade(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     bool
	}{
		{"http://u:p@h.example", "https://H.example:443/a", true},
		{"https://u:p@h.example", "http://h.example", false},
		{"https://u:p@h.example", "http://h.example:443", false},
		{"https://u:p@h.example", "https://sub.h.example", false},
		{"http://u:p@h.example:8080", "https://h.example", false},
	} {
		from, err := parseURL(c.from)
		require.NoError(t, err)
		to, err := parseURL(c.to)
		require.NoError(t, err)
		assert.Equal(t, c.want, withCredentials(to, from).User != nil, c)
	}
}
