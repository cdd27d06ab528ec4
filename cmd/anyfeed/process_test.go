//go:build unix

package main

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func process(t *testing.T, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), asCommand+"=1")
	return cmd
}

func TestAKillLosesAndRepeatsNothingThatWasSaved(t *testing.T) {
	for _, signal := range []os.Signal{os.Kill, syscall.SIGTERM} {
		s, d := newSite(t), newDesk(t)
		d.subscribe(s.set("/a", show("a1")), s.set("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
		cmd := process(t, d.args()...)
		stdout, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		_, err = bufio.NewReader(stdout).ReadString('3')
		require.NoError(t, err)
		if signal == os.Kill {
			require.Eventually(t, func() bool { return strings.Contains(d.read("state.json"), "track1:") }, time.Minute, time.Millisecond)
		}
		require.NoError(t, cmd.Process.Signal(signal))
		require.Error(t, cmd.Wait())
		if signal == os.Kill {
			d.write("state.json.anyfeed-tmp", "{")
		} else {
			assert.Equal(t, []string{"list.opml", "state.json"}, d.files())
		}

		s.set("/slow", show("s1"))
		assert.Equal(t, []string{"s1"}, d.poll())
		assert.Equal(t, []string{"list.opml", "state.json"}, d.files())
	}
}

func TestAClosedPipe(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	d.subscribe(s.set("/a", show("a1")))
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, reader.Close())
	cmd := process(t, d.args()...)
	cmd.Stdout = writer
	require.EqualError(t, cmd.Run(), "exit status 1")
	assert.Equal(t, []string{"list.opml", "state.json"}, d.files())
	assert.Equal(t, []string{"a1"}, d.poll())
}

func TestTheStateIsPrivateAndKeepsItsLink(t *testing.T) {
	s, d := newSite(t), newDesk(t)
	d.subscribe(s.set("/a", show("a1")))
	d.poll()
	target := d.write("target.json", d.read("state.json"))
	require.NoError(t, os.Remove(d.state))
	require.NoError(t, os.Symlink(target, d.state))
	d.poll("-now")
	info, err := os.Stat(target)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	assert.Equal(t, d.read("target.json"), d.read("state.json"))
}
