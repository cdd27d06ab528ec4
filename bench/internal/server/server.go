// Package server runs the benchmarks' feed server in a process of its own.
package server

import (
	"bufio"
	"errors"
	"os/exec"
	"strings"
)

// Start runs a command that prints its address, and serves until its input ends. Stop ends that, and waits for it.
func Start(cmd *exec.Cmd) (address string, stop func() error, _ error) {
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return "", nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := cmd.Start(); err != nil {
		return "", nil, err
	}
	address, err = bufio.NewReader(out).ReadString('\n')
	return strings.TrimSpace(address), func() error { return errors.Join(lifeline.Close(), cmd.Wait()) }, err
}
