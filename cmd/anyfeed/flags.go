package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
	"github.com/anyfeed-go/anyfeed/write"
)

const usage = `Usage:
  anyfeed [-base URL] [-content-type TYPE] [-n N] SOURCE...   print each feed as JSON
  anyfeed -list SOURCE...                                     print date, duration, title and play URL
  anyfeed -to rss|atom|json SOURCE                            print the feed in another format
  anyfeed -new STATEFILE SOURCE...                            print only what earlier runs have not
  anyfeed -opml FILE                                          take the sources from a list
  anyfeed -discover URL...                                    print the feeds that a page offers

A SOURCE is a file, a URL, or - for standard input. This is a poller for cron:
  anyfeed -list -new state.json -opml subscriptions.opml

The exit status is 0 if every source was read, 1 if one was refused, and 2 for a wrong call.

Flags:
`

// settings are what the command line asks for.
type settings struct {
	typed, lists []string // sources, and OPML files
	statePath    string

	list, discover bool
	writeFeed      func(io.Writer, *anyfeed.Feed) error

	now, private bool
	base         string
	options      []anyfeed.Option
}

var writers = map[string]func(io.Writer, *anyfeed.Feed) error{"rss": write.RSS, "atom": write.Atom, "json": write.JSON}

// parseFlags reports whether there is more to do.
func (c *command) parseFlags(args []string) bool {
	flags := flag.NewFlagSet("anyfeed", flag.ContinueOnError)
	flags.SetOutput(c.stderr)
	flags.Usage = func() {}
	flags.BoolVar(&c.list, "list", false, "print a table of the items")
	flags.BoolVar(&c.discover, "discover", false, "print the feeds that a web page offers")
	flags.Func("to", "print the feed in this `FORMAT`: rss, atom, or json for JSON Feed", func(format string) error {
		if c.writeFeed = writers[format]; c.writeFeed == nil {
			return errors.New("it must be rss, atom or json")
		}
		return nil
	})
	flags.Func("new", "print only the items that `STATEFILE` has not recorded, and ask only for the feeds that are due", func(path string) error {
		if c.statePath = path; path == "" || path == "-" || isURL(path) {
			return errors.New("it needs the name of a state file")
		}
		return nil
	})
	flags.BoolVar(&c.now, "now", false, "with -new, also ask for the feeds that are not due")
	flags.Func("opml", "read the feeds that this OPML `FILE` lists; it may be repeated", func(path string) error {
		c.lists = append(c.lists, path)
		return nil
	})
	flags.BoolVar(&c.private, "private", false, "let the feeds of an OPML list be on a private network")
	flags.StringVar(&c.base, "base", "", "the `URL` that a file came from, to resolve relative URLs against")
	contentType := flags.String("content-type", "", "the Content-Type that a file was served with, for its charset")
	n := flags.Int("n", 0, "read only the first `N` items of each feed; 0 reads all")
	version := flags.Bool("version", false, "print the version")

	err := flags.Parse(args)
	for ; err == nil && flags.NArg() > 0; err = flags.Parse(flags.Args()[1:]) {
		c.typed = append(c.typed, flags.Arg(0)) // flags may follow it
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		printUsage(flags, c.stdout)
		return false
	case err == nil && *version:
		fmt.Fprintln(c.stdout, "anyfeed", buildVersion())
		return false
	case err != nil, len(c.typed)+len(c.lists) == 0, *n < 0, c.list && c.discover:
		printUsage(flags, c.stderr)
		c.status = exitWrongCall
		return false
	case c.mistake() != "":
		fmt.Fprintln(c.stderr, "anyfeed:", c.mistake())
		c.status = exitWrongCall
		return false
	}
	if c.base != "" {
		c.options = append(c.options, anyfeed.WithBaseURL(c.base))
	}
	if *contentType != "" {
		c.options = append(c.options, anyfeed.WithContentType(*contentType))
	}
	if *n > 0 {
		c.options = append(c.options, anyfeed.StopAfter(*n))
	}
	return true
}

// mistake says why the settings don't go together, or is empty.
func (s *settings) mistake() string {
	switch {
	case s.base != "" && !urlref.IsWeb(s.base):
		return "-base needs an http or https URL"
	case s.writeFeed != nil && (s.list || s.discover):
		return "-to does not go with -list or -discover"
	case s.writeFeed != nil && (len(s.typed) != 1 || len(s.lists) > 0):
		return "-to writes one document, so it takes one SOURCE and no -opml"
	case s.discover && (s.statePath != "" || len(s.lists) > 0):
		return "-discover does not go with -new or -opml"
	case s.now && s.statePath == "":
		return "-now needs -new"
	}
	return ""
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
