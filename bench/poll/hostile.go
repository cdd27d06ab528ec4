package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/bench/internal/peak"
	"github.com/anyfeed-go/anyfeed/fetch"
	"github.com/anyfeed-go/anyfeed/internal/hostile"
)

// hostileSizes are the most that one item may take, and just under the limit on a feed's size.
var hostileSizes = []int{62_000_000, 133_000_000}

// compareHostile prints the peak memory of a default PollAll whose every server sends one kind of hostile document.
func compareHostile(server, kinds string, feeds int) {
	fmt.Println("| Every server sends | Feeds | Time | Peak memory |")
	fmt.Println("| --- | --: | --: | --: |")
	for i, document := range hostile.Documents {
		if kinds != "all" && !strings.Contains(","+kinds+",", ","+document.Name+",") {
			continue
		}
		cmd := exec.Command(os.Args[0], "-role", "hostile", "-feeds", strconv.Itoa(feeds), "-server", server+"/hostile/"+strconv.Itoa(i)+"/")
		cmd.Stderr = os.Stderr
		start := time.Now()
		check(cmd.Run())
		fmt.Printf("| %s | %d | %.0f s | %d MiB |\n", document.Name, feeds, time.Since(start).Seconds(), peak.MiB(cmd.ProcessState))
	}
}

func serveHostile(w http.ResponseWriter, r *http.Request) {
	kind, _ := strconv.Atoi(r.PathValue("kind"))
	n, _ := strconv.Atoi(r.PathValue("n"))
	_ = hostile.Documents[kind].Write(untilGone{w}, hostileSizes[n%len(hostileSizes)])
}

// untilGone spares the server the rest of a document that the client has refused.
type untilGone struct{ http.ResponseWriter }

func (w untilGone) Write(p []byte) (int, error) {
	n, err := w.ResponseWriter.Write(p)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	return n, nil
}

func pollHostile(server string, feeds int) {
	client := fetch.Client{AllowPrivate: true, PerHost: feeds, Timeout: time.Hour}
	for _, err := range client.PollAll(context.Background(), states(server, feeds, "")) {
		if err != nil && !errors.Is(err, anyfeed.ErrLimit) && !errors.Is(err, anyfeed.ErrNotFeed) {
			log.Fatal(err)
		}
	}
}
