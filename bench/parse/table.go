package main

import (
	"fmt"
	"log"
	"math"
	"slices"
)

type row struct {
	name string
	has  func(*file) bool
}

var (
	mainRows = []row{
		{"UTF-8 XML", (*file).isUTF8},
		{"under 16 KB", func(f *file) bool { return f.isUTF8() && len(f.data) < 16_000 }},
		{"over 500 KB", func(f *file) bool { return f.isUTF8() && len(f.data) > 500_000 }},
	}
	otherRows = []row{{"Legacy encodings", func(f *file) bool { return f.legacy }}, {"JSON Feed", (*file).isJSON}}
	rows      = slices.Concat(mainRows, []row{folder("podcast"), folder("rss"), folder("atom"), folder("rdf"), folder("broken")}, otherRows)
)

func folder(name string) row {
	return row{name + "/", func(f *file) bool { return f.isUTF8() && f.folder == name }}
}

func rowNamed(name string) row {
	i := slices.IndexFunc(rows, func(r row) bool { return r.name == name })
	if i < 0 {
		log.Fatalf("no row is named %q", name)
	}
	return rows[i]
}

func printTable(title string, rows []row, files []*file, all results) {
	if *profile != "" {
		return // gofeed has not run
	}
	fmt.Printf("\n%s:\n\n", title)
	fmt.Println("| Feeds | Files | anyfeed MB/s | gofeed MB/s | Ratio, all bytes | Ratio, geometric mean |")
	fmt.Println("| --- | --: | --: | --: | --: | --: |")
	for _, r := range rows {
		var count, megabytes, ours, theirs, logRatios float64
		for _, f := range files {
			if c := all[f]; r.has(f) {
				check(c.ours.err)
				check(c.theirs.err)
				count, megabytes = count+1, megabytes+c.rounds*float64(len(f.data))/1e6
				ours, theirs, logRatios = ours+c.ours.seconds, theirs+c.theirs.seconds, logRatios+math.Log(c.ratio())
			}
		}
		if count > 0 {
			fmt.Printf("| %s | %.0f | %.0f | %.0f | %.1f× | %.1f× |\n", r.name, count, megabytes/ours, megabytes/theirs, theirs/ours, math.Exp(logRatios/count))
		}
	}
	for _, f := range files {
		if c := all[f]; *verbose {
			fmt.Printf("%5.1f× %6.0f µs %8d B  %s\n", c.ratio(), c.ours.seconds/c.rounds*1e6, len(f.data), f.path)
		}
	}
}
