package source

import (
	"io"

	"github.com/anyfeed-go/anyfeed/internal/budget"
)

// limitedReader fails on the first byte past its limit, where io.LimitReader would feign an end.
// It repeats its last error, so that the start of the input can be read ahead and the rest handed on.
type limitedReader struct {
	reader io.Reader
	limits budget.Limits
	read   int64
	err    error
}

func (l *limitedReader) Read(p []byte) (n int, _ error) {
	if left := l.limits.Bytes - l.read; int64(len(p)) > left {
		p = p[:left+1]
	}
	const maxEmptyReads = 100
	for reads := 0; n == 0 && l.err == nil; reads++ {
		if reads == maxEmptyReads {
			return 0, io.ErrNoProgress
		}
		n, l.err = l.reader.Read(p)
		l.read += int64(n)
		if err := l.limits.CheckSize(l.read); err != nil {
			l.err = err
			return n - 1, err
		}
	}
	return n, l.err
}
