// Command anyfeed prints RSS, Atom and JSON feeds as normalized JSON, as a table or in another feed format.
// With a state file it prints only what is new, which makes it a poller for cron.
//
// Run "anyfeed -h" for its flags.
package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/anyfeed-go/anyfeed/fetch"
)

const (
	exitRefused   = 1
	exitWrongCall = 2
)

// command is one run of the program.
type command struct {
	stdin      io.Reader
	stdout     *bufio.Writer
	stderr     io.Writer
	onTerminal bool         // stderr is one
	syncOutput func() error // puts stdout on the disk; nil unless it is a file

	settings
	clients [reaches]fetch.Client
	status  int
}

func main() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(640 << 20) // a soft limit: near it, garbage is collected sooner
	}
	info, err := os.Stderr.Stat()
	c := command{
		stdin: os.Stdin, stdout: bufio.NewWriterSize(os.Stdout, 64<<10), stderr: os.Stderr,
		onTerminal: err == nil && info.Mode()&os.ModeCharDevice != 0,
	}
	if info, err := os.Stdout.Stat(); err == nil && info.Mode().IsRegular() {
		c.syncOutput = os.Stdout.Sync
	}
	os.Exit(c.run(context.Background(), os.Args[1:]))
}

func (c *command) run(ctx context.Context, args []string) (status int) {
	var err error
	if c.parseFlags(args) {
		err = c.printSources(ctx)
	} else {
		err = c.stdout.Flush()
	}
	if err != nil {
		c.report(loaded{err: err})
	}
	return c.status
}

// printSources reports a source that fails, and goes on. It returns an error that ends the run.
func (c *command) printSources(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c.clients[anywhere].AllowPrivate, c.clients[publicAndLoopback].Allow = true, loopback
	sources := c.sources()
	if c.statePath != "" {
		return c.printNew(ctx, sources)
	}
	for result := range c.loadAll(ctx, sources) {
		if result.err != nil {
			c.report(result)
		} else if err := c.print(result); err != nil {
			return err
		}
	}
	return nil
}

// print returns nil only once all is written out.
func (c *command) print(r loaded) (err error) {
	switch {
	case c.discover:
		printLinks(c.stdout, "", r.offered)
	case c.list:
		printTable(c.stdout, r.feed)
	case c.writeFeed != nil:
		err = c.writeFeed(c.stdout, r.feed)
	default:
		err = printJSON(c.stdout, r.feed)
	}
	if err == nil {
		err = c.stdout.Flush()
	}
	if err == nil && (c.list || c.writeFeed != nil) { // the JSON has them in it
		for _, warning := range r.feed.Warnings {
			c.warn(r.name, warning.String())
		}
	}
	return err
}

func (c *command) warn(name, message string) {
	fmt.Fprintf(c.stderr, "anyfeed: %s: warning: %s\n", printable(name), printable(message))
}

// asFlags turns the library's advice to programmers into the command's.
var asFlags = strings.NewReplacer(
	"list it in Client.Allow, or set AllowPrivate", "-private allows it",
	", and has no address to look for in Client.Allow", ": -private allows it",
)

func (c *command) report(r loaded) {
	c.status = exitRefused
	fmt.Fprintln(c.stderr, "anyfeed:", printable(asFlags.Replace(r.err.Error())))
	if len(r.offered) > 0 {
		fmt.Fprintln(c.stderr, "The page offers these feeds:")
		printLinks(c.stderr, "  ", r.offered)
	}
}
