// Command parse times anyfeed against gofeed on the recorded feeds, and prints a table.
//
// It runs on one core with the default GOGC. One file is in memory at a time, both parsers take
// turns on it with their default options, and a file counts only if both can read it.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/pprof"
	"strings"
	"time"

	"github.com/mmcdole/gofeed"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/corpus"
)

// cost is what one parse takes on average, garbage collection included.
type cost struct{ seconds, allocated float64 }

type file struct {
	path, folder string
	size         float64
	legacy       bool
	ours, theirs cost
}

func (f file) isXML() bool { return f.folder != "json" }

func parseOurs(data []byte) error {
	_, err := anyfeed.Parse(bytes.NewReader(data))
	return err
}

func parseTheirs(data []byte) error {
	_, err := gofeed.NewParser().Parse(bytes.NewReader(data))
	return err
}

func main() {
	dir := flag.String("corpus", corpus.Find(".."), "the `folder` of recorded feeds")
	turn := flag.Duration("turn", 40*time.Millisecond, "how long each parser runs on each file")
	verbose := flag.Bool("v", false, "print each file's ratio")
	profile := flag.String("cpuprofile", "", "write a profile of anyfeed alone to this `file`, with the same time on each feed")
	flag.Parse()
	if *dir == "" {
		log.Fatal(corpus.Missing)
	}
	runtime.GOMAXPROCS(1)
	if *profile != "" {
		writeProfile(*profile, *dir, *turn)
		return
	}
	files := measureAll(*dir, *turn, *verbose)
	printTable(files)
	fmt.Println()
	printScaling(files)
	printStreaming()
}

var declaration = regexp.MustCompile(`(?i)<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

func measureAll(dir string, turn time.Duration, verbose bool) (files []file) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	for _, path := range paths {
		data := read(path)
		if parseOurs(data) != nil || parseTheirs(data) != nil {
			continue
		}
		f := file{path: path, folder: filepath.Base(filepath.Dir(path)), size: float64(len(data))}
		if label := declaration.FindSubmatch(data[:min(len(data), 1024)]); label != nil {
			f.legacy = !strings.HasPrefix(strings.ToLower(string(label[1])), "utf")
		}
		f.ours, f.theirs = measure(parseOurs, data, turn), measure(parseTheirs, data, turn)
		if files = append(files, f); verbose {
			fmt.Printf("%5.1f× %5.0f MB/s %8.0f B  %s\n", f.theirs.seconds/f.ours.seconds, f.size/f.ours.seconds/1e6, f.size, path)
		}
	}
	fmt.Printf("%d of %d files are read by both. %s, %s/%s.\n\n", len(files), len(paths), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return files
}

func writeProfile(path, dir string, turn time.Duration) {
	out, err := os.Create(path)
	check(err)
	check(pprof.StartCPUProfile(out))
	feeds, _ := filepath.Glob(filepath.Join(dir, "*", "*.xml"))
	for _, feed := range feeds {
		measure(parseOurs, read(feed), turn)
	}
	pprof.StopCPUProfile()
	check(out.Close())
}

func read(path string) []byte {
	data, err := os.ReadFile(path)
	check(err)
	return data
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func measure(parse func([]byte) error, data []byte, turn time.Duration) cost {
	runtime.GC() // so that neither pays for the other's garbage
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	runs, start := 0.0, time.Now()
	for ; runs < 3 || time.Since(start) < turn; runs++ {
		check(parse(data))
	}
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)
	return cost{elapsed.Seconds() / runs, float64(after.TotalAlloc-before.TotalAlloc) / runs}
}

func printTable(files []file) {
	inFolder := func(name string) func(file) bool { return func(f file) bool { return f.folder == name } }
	fmt.Println("| Feeds | Files | anyfeed MB/s | gofeed MB/s | Ratio, all bytes | Ratio, geometric mean | Allocated per byte | gofeed's |")
	fmt.Println("| --- | --: | --: | --: | --: | --: | --: | --: |")
	printRow("All XML", files, file.isXML)
	for _, folder := range []string{"podcast", "rss", "atom", "rdf", "broken"} {
		printRow(folder, files, inFolder(folder))
	}
	printRow("XML under 16 KB", files, func(f file) bool { return f.isXML() && f.size < 16_000 })
	printRow("XML over 500 KB", files, func(f file) bool { return f.isXML() && f.size > 500_000 })
	printRow("Legacy encodings", files, func(f file) bool { return f.legacy })
	printRow("JSON Feed", files, inFolder("json"))
}

func printRow(name string, files []file, belongs func(file) bool) {
	var count, size, logRatios float64
	var ours, theirs cost
	for _, f := range files {
		if belongs(f) {
			count, size, logRatios = count+1, size+f.size, logRatios+math.Log(f.theirs.seconds/f.ours.seconds)
			ours = cost{ours.seconds + f.ours.seconds, ours.allocated + f.ours.allocated}
			theirs = cost{theirs.seconds + f.theirs.seconds, theirs.allocated + f.theirs.allocated}
		}
	}
	fmt.Printf("| %s | %.0f | %.0f | %.0f | %.1f× | %.1f× | %.2f | %.1f |\n", name, count, size/ours.seconds/1e6, size/theirs.seconds/1e6,
		theirs.seconds/ours.seconds, math.Exp(logRatios/count), ours.allocated/size, theirs.allocated/size)
}
