// Command download fills the corpus folder from the list of recorded feeds.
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
	if err := downloadAll(*server, corpus.ListFile, corpus.Folder); err != nil {
		log.Fatal(err)
	}
}

func downloadAll(server, list, dir string) error {
	feeds, err := corpus.List(list)
	for _, feed := range feeds {
		if _, missing := feed.Read(dir); missing != nil {
			err = errors.Join(err, download(server, feed, dir))
		}
	}
	return err
}

func download(server string, feed corpus.Feed, dir string) error {
	path := url.URL{Path: "/" + feed.Repository + "/" + feed.Commit + "/" + feed.Path}
	client := http.Client{Timeout: time.Minute}
	response, err := client.Get(server + path.EscapedPath())
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: HTTP %d", feed.Name, response.StatusCode)
	}
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if err := feed.Verify(data); err != nil {
		return err
	}
	file := filepath.Join(dir, feed.Name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o644)
}
