// Command download fills a folder for each set of recorded files from its list.
// Run it in the root of the repository. It skips the files that it already has.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/anyfeed-go/anyfeed/internal/corpus"
)

func main() {
	server := flag.String("server", "https://raw.githubusercontent.com", "the `URL` that serves REPOSITORY/COMMIT/PATH")
	flag.Parse()
	var err error
	for _, set := range corpus.Sets {
		err = errors.Join(err, downloadAll(*server, set.ListFile(), set.Folder()))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func downloadAll(server, list, dir string) error {
	files, err := corpus.List(list)
	for _, file := range files {
		if _, missing := file.Read(dir); missing != nil {
			err = errors.Join(err, download(server, file, dir))
		}
	}
	return err
}

func download(server string, file corpus.File, dir string) error {
	path := url.URL{Path: "/" + file.Repository + "/" + file.Commit + "/" + file.Path}
	client := http.Client{Timeout: time.Minute}
	response, err := client.Get(server + path.EscapedPath())
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: HTTP %d", file.Name, response.StatusCode)
	}
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if err := file.Verify(data); err != nil {
		return err
	}
	target := filepath.Join(dir, file.Name)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	return os.WriteFile(target, data, 0o644)
}
