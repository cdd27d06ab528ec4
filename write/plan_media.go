package write

import (
	"cmp"
	"slices"
	"strings"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/internal/urlref"
)

func topDetails(m *anyfeed.Media) *anyfeed.MediaDetails {
	return cmp.Or(cmp.Or(m, &noMedia).Details, &noDetails)
}

// firstDetail returns the first that is not empty of a detail of the item, its groups and, if asked, its contents.
func firstDetail[T ~string](m *anyfeed.Media, inContents bool, detail func(*anyfeed.MediaDetails) T) T {
	if m == nil {
		return ""
	}
	found := detail(topDetails(m))
	for i := 0; i < len(m.Groups) && found == ""; i++ {
		found = detail(cmp.Or(m.Groups[i].Details, &noDetails))
	}
	for c := range m.All() {
		if found != "" || !inContents {
			break
		}
		found = detail(cmp.Or(c.Details, &noDetails))
	}
	return found
}

// editMedia is edit, with the lists of groups and contents copied too.
func editMedia(media **anyfeed.Media) *anyfeed.Media {
	m := edit(media)
	m.Contents, m.Groups = slices.Clone(m.Contents), slices.Clone(m.Groups)
	for i := range m.Groups {
		m.Groups[i].Contents = slices.Clone(m.Groups[i].Contents)
	}
	return m
}

// editDetails changes copies of the details at every level.
func editDetails(media **anyfeed.Media, change func(*anyfeed.MediaDetails)) {
	if *media == nil {
		return
	}
	m := editMedia(media)
	apply := func(details **anyfeed.MediaDetails) {
		if *details != nil {
			change(edit(details))
		}
	}
	apply(&m.Details)
	for i := range m.Groups {
		apply(&m.Groups[i].Details)
	}
	for c := range m.All() {
		apply(&c.Details)
	}
}

// thumbnail is the one that Parse takes for the image.
func thumbnail(m *anyfeed.Media) string {
	return firstDetail(m, true, func(d *anyfeed.MediaDetails) string {
		for _, t := range d.Thumbnails {
			if !urlref.IsGravatar(t.URL) {
				return t.URL
			}
		}
		return ""
	})
}

// setThumbnail puts image in the place of the first thumbnail. No image removes them all.
func setThumbnail(media **anyfeed.Media, image anyfeed.Image) {
	old, replacement := thumbnail(*media), anyfeed.MediaThumbnail{URL: image.URL, Width: image.Width, Height: image.Height}
	if old == "" && image.URL != "" {
		details := edit(&edit(media).Details)
		details.Thumbnails = slices.Concat([]anyfeed.MediaThumbnail{replacement}, details.Thumbnails)
		return
	}
	editDetails(media, func(d *anyfeed.MediaDetails) {
		i := slices.IndexFunc(d.Thumbnails, func(t anyfeed.MediaThumbnail) bool { return t.URL == old })
		if image.URL == "" {
			d.Thumbnails = nil
		} else if i >= 0 {
			d.Thumbnails = slices.Clone(d.Thumbnails)
			d.Thumbnails[i] = replacement
		}
	})
}

// artwork is the podcast:image that Parse takes for the image.
func artwork(images []anyfeed.PodcastImage) string {
	if i := slices.IndexFunc(images, isArtwork); i >= 0 {
		return images[i].URL
	}
	return ""
}

func isArtwork(image anyfeed.PodcastImage) bool {
	return (image.Type == "" || strings.HasPrefix(image.Type, "image")) && (image.Purposes == nil || slices.Contains(image.Purposes, "artwork"))
}

func withoutArtwork(images []anyfeed.PodcastImage) []anyfeed.PodcastImage {
	return slices.DeleteFunc(slices.Clone(images), isArtwork)
}
