// Package peak reads the peak memory of a process that has ended. It needs a Unix system.
package peak

import (
	"os"
	"runtime"
	"syscall"
)

// MiB returns the largest resident set that the process had.
func MiB(process *os.ProcessState) int64 {
	size := process.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return size >> 20
	}
	return size >> 10
}
