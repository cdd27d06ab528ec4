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
		require.ErrorIs(t, checkAddress(netip.MustParseAddr(address)), ErrRefusedAddress, address)
	}
	require.ErrorIs(t, checkAddress(netip.Addr{}), ErrRefusedAddress)
	for address := range strings.FieldsSeq("11.0.0.1 172.32.0.1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1 2a00::1") {
		require.NoError(t, checkAddress(netip.MustParseAddr(address)), address)
	}
}

func TestTheGuardedTransportUsesNoProxy(t *testing.T) {
	assert.Nil(t, guardedTransport().Proxy)
	assert.NotNil(t, openTransport().Proxy)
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
