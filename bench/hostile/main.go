// Command hostile runs Parse and the anyfeed command on each hostile document, at a tenth of the size limit,
// at the most that one item may take, and just under the limit. It fails if a run needs 1 GiB or a minute.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/bench/internal/peak"
	"github.com/anyfeed-go/anyfeed/internal/hostile"
)

var sizes = []int{127 << 20 / 10, 59 << 20, 127 << 20}

func main() {
	only := flag.String("only", "", "run the documents whose names contain this `text`")
	child := flag.String("parse", "", "for the command's own use")
	flag.Parse()
	var err error
	if *child != "" {
		err = parse(*child)
	} else {
		err = runAll(*only)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func parse(path string) error {
	file, err := os.Open(path)
	if err == nil {
		_, err = anyfeed.Parse(file)
	}
	return err
}

func runAll(only string) error {
	dir, err := os.MkdirTemp("", "hostile")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	command, input := filepath.Join(dir, "anyfeed"), filepath.Join(dir, "input")
	if out, err := exec.Command("go", "build", "-C", "..", "-o", command, "./cmd/anyfeed").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	fmt.Println("| Document | Parse, 13 MB | Command, 13 MB | Parse, 62 MB | Command, 62 MB | Parse, 133 MB | Command, 133 MB |\n|" + strings.Repeat(" --- |", 7))
	var failures error
	for _, document := range hostile.Documents {
		if !strings.Contains(document.Name, only) {
			continue
		}
		fmt.Print("| ", document.Name, " |")
		for _, size := range sizes {
			file, err := os.Create(input)
			if err != nil {
				return err
			}
			if err := errors.Join(document.Write(file, size), file.Close()); err != nil {
				return err
			}
			failures = errors.Join(failures, run(document.Name, os.Args[0], "-parse", input), run(document.Name, command, input))
		}
		fmt.Println()
	}
	return failures
}

var refusal = regexp.MustCompile(`Limits\.\w+|not a feed`)

func run(name, program string, args ...string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	var message strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = io.Discard, &message
	start := time.Now()
	err := cmd.Run()
	if cmd.ProcessState == nil {
		return err
	}
	memory, refused := peak.MiB(cmd.ProcessState), refusal.FindString(message.String())
	fmt.Printf(" %.2f s, %d MiB %s |", time.Since(start).Seconds(), memory, refused)
	if err != nil && refused == "" || memory >= 1024 {
		return fmt.Errorf("%s: %d MiB, %v", name, memory, cmd.ProcessState)
	}
	return nil
}
