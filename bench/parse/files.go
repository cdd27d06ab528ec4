package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
)

type file struct {
	path, folder string
	data         []byte
	legacy       bool // it declares an encoding that is not Unicode
}

func (f *file) isJSON() bool { return f.folder == "json" }
func (f *file) isUTF8() bool { return !f.isJSON() && !f.legacy }

var declaration = regexp.MustCompile(`(?i)<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

func load(dir string) (files []*file) {
	paths, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	check(err)
	for _, path := range paths {
		f := &file{path: path, folder: filepath.Base(filepath.Dir(path)), data: readOffHeap(path)}
		if label := declaration.FindSubmatch(f.data[:min(len(f.data), 1024)]); label != nil {
			f.legacy = !strings.HasPrefix(strings.ToLower(string(label[1])), "utf")
		}
		files = append(files, f)
	}
	return files
}

func readOffHeap(path string) []byte {
	in, err := os.Open(path)
	check(err)
	info, err := in.Stat()
	check(err)
	data := offHeap(int(info.Size()))
	_, err = io.ReadFull(in, data)
	check(err)
	check(in.Close())
	return data
}

// offHeap returns memory that the garbage collector does not count. It is never freed.
func offHeap(size int) []byte {
	data, err := syscall.Mmap(-1, 0, max(size, 1), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	check(err)
	return data[:size]
}
