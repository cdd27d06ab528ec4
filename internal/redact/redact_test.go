package redact_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/anyfeed-go/anyfeed/internal/redact"
)

func TestURL(t *testing.T) {
	for address, want := range map[string]string{
		"https://jo:s3cret@e.example/feed?auth=s3cret#s3cret":       "https://e.example/feed",
		"https://e.example/feeds/x7Kq2mPz9LwR4tYb8NcV.rss":          "https://e.example/feeds/x7Kq….rss",
		"https://e.example/3f2b8c1e-77aa-4c1d-9e0f-5a6b7c8d9e0f/rs": "https://e.example/3f2b…/rs",
		"https://e.example/p/qwhdkzmxncbvlsptoe":                    "https://e.example/p/qwhd…",
		"https://a1b2c3d4e5f6a7b8c9.example/Lock-Talk_2024-mp3.xml": "https://a1b2c3d4e5f6a7b8c9.example/Lock-Talk_2024-mp3.xml",
		"feed:https://jo:s3cret@e.example/":                         "feed:https://e.example/",
		"https://e.example/@jo.rss":                                 "https://e.example/@jo.rss",
	} {
		assert.Equal(t, want, redact.URL(address))
	}
}
