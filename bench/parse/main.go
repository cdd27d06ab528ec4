// Command parse times anyfeed against gofeed on the recorded feeds, as a poller meets them, and prints tables.
//
// A round takes each file once, in a new order. The two libraries' rounds alternate on one core, with
// their default options and the default GOGC, and are timed by the process's CPU time. Each round pays
// for collecting its own garbage. The files are mapped outside the Go heap, where they cannot make
// collections rarer. A file counts only if both can read it. The command needs a Unix system.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/mmcdole/gofeed"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus"
)

var (
	dir     = flag.String("corpus", corpus.Find(".."), "the `folder` of recorded feeds")
	rounds  = flag.Int("rounds", 9, "how many rounds each library has in each part")
	parts   = flag.String("parts", "first,second,loopback,scale", "the `names` of the parts to run")
	only    = flag.String("only", "", "take only the files of the table's row that has this `name`")
	verbose = flag.Bool("v", false, "print each file's ratio")
	profile = flag.String("cpuprofile", "", "write a profile to this `file`; the parts first and second then run anyfeed alone")
)

func main() {
	if flag.Parse(); *dir == "" {
		log.Fatal(corpus.Missing)
	}
	runtime.GOMAXPROCS(1)
	all := load(*dir)
	// Nothing has been parsed yet, so this round finds no pooled buffer, no learnt tag and no warm code.
	cold := compare(all, 1, parseOurs, parseTheirs)
	var files []*file
	for _, f := range all {
		if cold[f].isWhole() && (*only == "" || rowNamed(*only).has(f)) {
			files = append(files, f)
		}
	}
	fmt.Printf("%d of %d files, %d rounds. %s, %s/%s.\n", len(files), len(all), *rounds, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	if *profile != "" {
		out, err := os.Create(*profile)
		check(err)
		check(pprof.StartCPUProfile(out))
		defer func() { pprof.StopCPUProfile(); check(out.Close()) }()
	}
	wants := func(part string) bool { return slices.Contains(strings.Split(*parts, ","), part) }
	if wants("first") {
		printTable("A first parse", rows, files, compare(files, *rounds, parseOurs, baseline(parseTheirs)))
		printTable("The process's very first round, by itself", mainRows, files, cold)
	}
	if wants("second") {
		printSecondPoll(files)
	}
	if wants("loopback") {
		printLoopback(all, cold)
	}
	if wants("scale") {
		fmt.Println()
		printScaling(files)
		printStreaming()
	}
}

func parseOurs(_ *file, data []byte) error {
	_, err := anyfeed.Parse(bytes.NewReader(data))
	return err
}

func parseTheirs(_ *file, data []byte) error {
	_, err := gofeed.NewParser().Parse(bytes.NewReader(data))
	return err
}

// baseline returns gofeed's job, unless it would crowd a profile.
func baseline(theirs job) job {
	if *profile != "" {
		return func(*file, []byte) error { return nil }
	}
	return theirs
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
