// Command anyfeed prints RSS, Atom and JSON feeds as normalized JSON, or their episodes as a table.
//
// Run "anyfeed -h" for its flags.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

const usage = `Usage:
  anyfeed [-base URL] [-content-type TYPE] [-n N] SOURCE...   print each feed as JSON
  anyfeed -list SOURCE...                                     print date, duration, title and play URL
  anyfeed -discover URL...                                    print the feeds that a page offers

A SOURCE is a file, a URL, or - for standard input.
The exit status is 0 if every source was read, 1 if one was refused, and 2 for a wrong call.

Flags:
`

const (
	exitRefused   = 1
	exitWrongCall = 2
)

// command is one run of the program.
type command struct {
	stdin      io.Reader
	stdout     *bufio.Writer
	stderr     io.Writer
	onTerminal bool // stderr is one

	list, discover bool
	options        []anyfeed.Option
	client         fetch.Client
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
	os.Exit(c.run(context.Background(), os.Args[1:]))
}

func (c *command) run(ctx context.Context, args []string) (status int) {
	sources, status := c.parseFlags(args)
	if len(sources) == 0 {
		return c.flush(status)
	}
	c.client.AllowPrivate = true // the user typed these URLs
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for result := range c.loadAll(ctx, sources) {
		if result.err == nil {
			result.err = c.print(result)
		}
		if c.flush(0) != 0 {
			return exitRefused
		}
		if result.err != nil {
			c.report(result)
			status = exitRefused
		}
	}
	return status
}

func (c *command) flush(status int) int {
	if err := c.stdout.Flush(); err != nil {
		fmt.Fprintln(c.stderr, "anyfeed:", err)
		return exitRefused
	}
	return status
}

// parseFlags returns no sources if there is nothing more to do.
func (c *command) parseFlags(args []string) (sources []string, status int) {
	flags := flag.NewFlagSet("anyfeed", flag.ContinueOnError)
	flags.SetOutput(c.stderr)
	flags.Usage = func() {}
	flags.BoolVar(&c.list, "list", false, "print a table of the items")
	flags.BoolVar(&c.discover, "discover", false, "print the feeds that a web page offers")
	base := flags.String("base", "", "the `URL` that a file came from, to resolve relative URLs against")
	contentType := flags.String("content-type", "", "the Content-Type that a file was served with, for its charset")
	n := flags.Int("n", 0, "read only the first `N` items of each feed; 0 reads all")
	version := flags.Bool("version", false, "print the version")

	err := flags.Parse(args)
	for ; err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		sources = append(sources, flags.Arg(0)) // flags may follow it
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		printUsage(flags, c.stdout)
		return nil, 0
	case err == nil && *version:
		fmt.Fprintln(c.stdout, "anyfeed", buildVersion())
		return nil, 0
	case err != nil, len(sources) == 0, *n < 0, c.list && c.discover:
		printUsage(flags, c.stderr)
		return nil, exitWrongCall
	}
	if *base != "" && !urlref.IsWeb(*base) {
		fmt.Fprintln(c.stderr, "anyfeed: -base needs an http or https URL")
		return nil, exitWrongCall
	}
	if *base != "" {
		c.options = append(c.options, anyfeed.WithBaseURL(*base))
	}
	if *contentType != "" {
		c.options = append(c.options, anyfeed.WithContentType(*contentType))
	}
	if *n > 0 {
		c.options = append(c.options, anyfeed.StopAfter(*n))
	}
	return sources, 0
}

func printUsage(flags *flag.FlagSet, w io.Writer) {
	fmt.Fprint(w, usage)
	flags.SetOutput(w)
	flags.PrintDefaults()
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (c *command) print(r loaded) error {
	switch {
	case c.discover:
		printLinks(c.stdout, "", r.offered)
	case c.list:
		printTable(c.stdout, r.feed)
		if err := c.stdout.Flush(); err != nil {
			return err
		}
		for _, warning := range r.feed.Warnings {
			fmt.Fprintf(c.stderr, "anyfeed: %s: warning: %s\n", printable(r.name), printable(warning.String()))
		}
	default:
		return printJSON(c.stdout, r.feed)
	}
	return nil
}

func (c *command) report(r loaded) {
	fmt.Fprintln(c.stderr, "anyfeed:", printable(r.err.Error()))
	if len(r.offered) > 0 {
		fmt.Fprintln(c.stderr, "The page offers these feeds:")
		printLinks(c.stderr, "  ", r.offered)
	}
}
