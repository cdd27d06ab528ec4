package fetch

import (
	"fmt"
	"hash/crc32"
	"net/url"
)

// checksum tells whether a body has changed. Two 32-bit CRCs are as good at that as a 64-bit hash,
// and processors have instructions for both. A publisher who forges a collision only hides their own news.
type checksum struct{ ieee, castagnoli uint32 }

func (c *checksum) Write(p []byte) (int, error) {
	c.ieee = crc32.Update(c.ieee, crc32.IEEETable, p)
	c.castagnoli = crc32.Update(c.castagnoli, crc32.MakeTable(crc32.Castagnoli), p)
	return len(p), nil
}

func (c checksum) String() string { return fmt.Sprintf("%08x%08x", c.ieee, c.castagnoli) }

// urlChecksum leaves out the credentials, which do not change what a URL names.
func urlChecksum(u *url.URL) string {
	var sum checksum
	_, _ = sum.Write([]byte(withoutUser(u).String()))
	return sum.String()
}
