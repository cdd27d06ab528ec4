package track_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/anyfeed-go/anyfeed"
	"github.com/anyfeed-go/anyfeed/track"
)

type item = anyfeed.Item

func mediaAt(url string) func(*item)        { return func(it *item) { it.Enclosures[0].URL = url } }
func notesOf(html anyfeed.HTML) func(*item) { return func(it *item) { it.Summary = html } }
func noSize(it *item)                       { it.Duration, it.Enclosures[0].Length = 0, 0 }

func TestEdits(t *testing.T) {
	asIs := func(*item) {}
	both := func(a, b func(*item)) func(*item) { return func(it *item) { a(it); b(it) } }
	for name, c := range map[string]struct {
		before, after func(*item)
		want          track.Fields
	}{
		"guid":            {asIs, func(it *item) { it.ID = "other" }, 0},
		"title":           {asIs, func(it *item) { it.Title = "A better name" }, track.Title},
		"title's case":    {asIs, func(it *item) { it.Title = "EPISODE 2" }, track.Title},
		"notes":           {asIs, func(it *item) { it.Summary += " Corrected." }, track.Notes},
		"notes' end":      {notesOf("if x<y then a"), notesOf("if x<y then b"), track.Notes},
		"notes removed":   {asIs, notesOf(""), track.Notes},
		"markup":          {asIs, notesOf("<div title= \"a>b=\">\n<b>Topic</b>&nbsp;2 &#38; what’s<br/>more</div><!-- <p>x --><SCRIPT>a</b></script>"), 0},
		"notes' element":  {asIs, func(it *item) { it.Summary, it.Content = "An excerpt", it.Summary }, 0},
		"date":            {asIs, func(it *item) { it.Published = it.Published.AddDate(0, 1, 0) }, track.Date},
		"date's zone":     {asIs, func(it *item) { it.Published = it.Published.In(time.FixedZone("", 3600)) }, 0},
		"link":            {asIs, func(it *item) { it.Link += "-the-title" }, track.Link},
		"link's campaign": {asIs, func(it *item) { it.Link += "?utm_source=rss" }, 0},
		"title and date":  {asIs, func(it *item) { it.Title, it.Published = "Other", epoch }, track.Title | track.Date},
		"picture": {asIs, func(it *item) {
			it.Enclosures = slices.Insert(it.Enclosures, 0, anyfeed.Enclosure{URL: "https://cdn.example/2.jpg", Medium: anyfeed.MediumImage})
		}, 0},

		"prefixes":         {asIs, mediaAt("https://a.example/redirect.mp3/b.example/e/X1/cdn.example/show/2.mp3"), 0},
		"prefix, scheme":   {asIs, mediaAt("https://a.example/p/http://cdn.example/show/2.mp3"), 0},
		"prefix, escaped":  {asIs, mediaAt("https://a.example/play/7/https%3A%2F%2Fcdn.example%2Fshow%2F2.mp3"), 0},
		"prefix, by query": {asIs, mediaAt("https://a.example/go.mp3?id=7&to=https%3A%2F%2Fcdn.example%2Fshow%2F2.mp3"), 0},
		"signature":        {mediaAt("https://cdn.example/2.mp3?e=1&h=aa"), mediaAt("https://cdn.example/2.mp3?e=2&h=bb"), 0},
		"rounded duration": {asIs, func(it *item) { it.Duration += anyfeed.Duration(time.Second) }, 0},
		"size learned":     {noSize, asIs, 0},

		"moved":            {asIs, mediaAt("https://new.example/abc.mp3"), track.MediaMoved},
		"moved, no size":   {noSize, both(noSize, mediaAt("https://new.example/2.mp3")), track.MediaMoved},
		"renamed, no size": {noSize, both(noSize, mediaAt("https://cdn.example/show/2-fixed.mp3")), track.Media},
		"other length":     {asIs, func(it *item) { it.Enclosures[0].Length /= 2 }, track.Media},
		"other duration":   {asIs, func(it *item) { it.Duration /= 2 }, track.Media},
		"moved and recut":  {asIs, both(mediaAt("https://new.example/2.mp3"), func(it *item) { it.Duration /= 2 }), track.Media},
		"media removed":    {asIs, func(it *item) { it.Enclosures = nil }, track.Media},
	} {
		for _, others := range [][]*item{nil, {episode(1), episode(0)}} {
			var h track.History
			update(t, &h, feedOf(append([]*item{episode(2, c.before)}, others...)...))
			feed := feedOf(append([]*item{episode(2, c.after)}, others...)...)
			change := update(t, &h, feed)[0]
			assert.Equal(t, "ep2", change.Key, name)
			assert.Equal(t, c.want.String(), change.Fields.String(), name)
			assert.Empty(t, news(update(t, &h, feed)), "%s: an edit is reported once", name)
		}
	}
}

func TestQueryThatNamesTheFile(t *testing.T) {
	poll := func(first, second string) *anyfeed.Feed {
		const script = "https://cdn.example/get.php?"
		return feedOf(episode(2, noSize, mediaAt(script+first)), episode(1, noSize, mediaAt(script+second)))
	}
	var h track.History
	update(t, &h, poll("id=2&token=a", "id=1&token=a"))
	changes := update(t, &h, poll("id=3&token=b", "id=1&token=b"))
	assert.Equal(t, "edited ep2", news(changes))
	assert.Equal(t, track.Media, changes[0].Fields)
}

// TestLookAlikes slides windows of several sizes, at several speeds, over shows whose episodes share much.
func TestLookAlikes(t *testing.T) {
	sameGUID := func(it *item) { it.ID = "the-show" }
	sameText := func(it *item) { it.Title, it.Summary, it.Link = "The news", "The latest news", "https://show.example/" }
	latest := mediaAt("https://cdn.example/latest.mp3")
	textOnly := func(it *item) { it.Enclosures, it.Duration = nil, 0 }
	hourly := func(it *item) { it.Published = epoch.Add(it.Published.Sub(epoch) / (7 * 24)) }
	daily := func(it *item) { it.Published = epoch.Add(it.Published.Sub(epoch) / 7) }
	undated := func(it *item) { it.Published = time.Time{} }
	for name, c := range map[string]struct {
		edits     []func(*item)
		positions bool
	}{
		"one guid":                {edits: []func(*item){sameGUID}},
		"one guid, undated":       {edits: []func(*item){sameGUID, undated}},
		"one guid and title":      {edits: []func(*item){sameGUID, sameText, noSize}},
		"latest.mp3":              {edits: []func(*item){latest, noSize, daily}},
		"latest.mp3, one guid":    {edits: []func(*item){latest, sameGUID, noSize, daily}},
		"weekly title":            {edits: []func(*item){sameText}},
		"weekly title, undated":   {edits: []func(*item){sameText, undated}},
		"bulletins":               {edits: []func(*item){sameText, hourly, noSize}},
		"bulletins, latest.mp3":   {edits: []func(*item){sameText, hourly, latest, noSize}},
		"bulletins, but for size": {edits: []func(*item){sameText, hourly, latest, sameGUID}},
		"written bulletins":       {edits: []func(*item){textOnly, hourly, func(it *item) { it.Title, it.Summary = "Weather", "" }}},
		"reports on one page":     {edits: []func(*item){textOnly, hourly, func(it *item) { it.Title, it.Link = "Weather", "https://show.example/" }}},
		"one page, by query": {edits: []func(*item){textOnly, hourly, func(it *item) {
			it.ID, it.Title, it.Summary, it.Link = "", "Weather", "", "https://show.example/show.php?id="+it.ID
		}}},
		"positions":                {positions: true},
		"positions, text":          {positions: true, edits: []func(*item){textOnly, hourly}},
		"positions, titles alone":  {positions: true, edits: []func(*item){textOnly, hourly, func(it *item) { it.Link, it.Summary = "", "" }}},
		"positions, bulletins":     {positions: true, edits: []func(*item){sameText, hourly, noSize}},
		"positions, one file name": {positions: true, edits: []func(*item){sameText, hourly, latest}},
	} {
		for _, window := range []int{1, 2, 3, 10} {
			for _, speed := range []int{1, 2, 7, 10} {
				t.Run(fmt.Sprintf("%s/%d/%d", name, window, speed), func(t *testing.T) {
					var h track.History
					keys := map[int]string{}
					for newest := window; newest < window+5*speed; newest += speed {
						feed := feedOf()
						for i := range window {
							if feed.Items = append(feed.Items, episode(newest-i, c.edits...)); c.positions {
								feed.Items[i].ID = fmt.Sprint(i)
							}
						}
						for i, change := range update(t, &h, feed) {
							want := track.Change{Kind: track.Same, Key: keys[newest-i], Item: change.Item}
							if want.Key == "" {
								want.Kind, want.Key, keys[newest-i] = track.New, change.Key, change.Key
							}
							require.Equal(t, want, change, "episode %d", newest-i)
						}
					}
				})
			}
		}
	}
}

func TestMoveToAnotherHost(t *testing.T) {
	for _, size := range []int{1, 2, 3, 20} {
		for _, shift := range []time.Duration{0, -8 * time.Hour, 5 * time.Hour, 36 * time.Hour} {
			for _, oneTitle := range []bool{false, true} {
				before, after := feedOf(), feedOf()
				for n := size; n >= 0; n-- {
					retitle := func(it *item) {
						if oneTitle {
							it.Title = "This week"
						}
					}
					before.Items = append(before.Items, episode(n, retitle))
					after.Items = append(after.Items, episode(n, retitle, func(it *item) {
						it.ID, it.Link, it.Summary = fmt.Sprint("uuid", n), fmt.Sprint("https://new.example/e/x", n), "Hosted by us"
						it.Enclosures[0].URL, it.Enclosures[0].Length = fmt.Sprintf("https://new.example/x%d/audio.mp3", n), 1234+int64(n)
						it.Published, it.Duration = it.Published.Add(shift), it.Duration+anyfeed.Duration(3*time.Second)
					}))
				}
				var h track.History
				update(t, &h, feedOf(before.Items[1:]...))
				changes := update(t, &h, after)
				assert.Equal(t, track.New, changes[0].Kind)
				for i, change := range changes[1:] {
					assert.Equal(t, before.Items[1+i].ID, change.Key, "%d items, %v later, one title: %t", size, shift, oneTitle)
				}
			}
		}
	}
}

func TestLookAlikesKeepTheirOrder(t *testing.T) {
	for _, isReversed := range []bool{false, true} {
		before, after := show(5, 4, 3, 2, 1), show(5, 4, 3, 2, 1)
		for _, feed := range []*anyfeed.Feed{before, after} { // the second upload of an episode, an hour after the first
			feed.Items[1].Title, feed.Items[1].Published = feed.Items[2].Title, feed.Items[2].Published.Add(time.Hour)
		}
		after = rewritten(after.Items, all(otherHost, otherZone, func(it *item, _ int, _ *rand.Rand) { noSize(it) }), rand.New(rand.NewPCG(1, 2)))
		var h track.History
		want := update(t, &h, before)
		if isReversed {
			slices.Reverse(after.Items)
			slices.Reverse(want)
		}
		for i, change := range update(t, &h, after) {
			assert.Equal(t, want[i].Key, change.Key)
		}
	}
}

func TestNotesAndDateOutlastTheTitle(t *testing.T) {
	poll := func(prefix string) *anyfeed.Feed {
		return feedOf(&item{Title: prefix + "A", Summary: "About A", Published: epoch}, &item{Title: prefix + "B", Summary: "About B", Published: epoch})
	}
	var h track.History
	update(t, &h, poll(""))
	assert.Equal(t, 2, count(update(t, &h, poll("New: ")), track.Edited))
}

// TestBulletinsByTheClock has titles that come round each day. The feed lists a day's worth.
func TestBulletinsByTheClock(t *testing.T) {
	day := func(first int, host string) *anyfeed.Feed {
		feed := feedOf()
		for n := first + 23; n >= first; n-- {
			feed.Items = append(feed.Items, episode(n, noSize, notesOf(""), mediaAt(fmt.Sprintf("https://%s/%[1]s%d.mp3", host, n)), func(it *item) {
				it.ID, it.Title, it.Link = fmt.Sprint(host, n), fmt.Sprint("News at ", n%24), ""
				it.Published = epoch.Add(time.Duration(n) * time.Hour)
			}))
		}
		return feed
	}
	for _, c := range []struct {
		hoursLater int
		host       string
	}{{3, "a.example"}, {24, "a.example"}, {3, "b.example"}, {9, "b.example"}} {
		var h track.History
		update(t, &h, day(0, "a.example"))
		assert.Equal(t, c.hoursLater, count(update(t, &h, day(c.hoursLater, c.host)), track.New), "%+v", c)
	}
}

func TestBulletinsFromSeveralHosts(t *testing.T) {
	var h track.History
	for n, host := range []string{"a", "a", "b", "c", "a"} {
		bulletin := episode(n, mediaAt(fmt.Sprintf("https://%s.example/%d.mp3", host, n)), func(it *item) {
			it.Title, it.Link, it.Published = "The news", "", epoch.Add([]time.Duration{0, 600, 720, 750, 755}[n]*time.Minute)
		})
		assert.Equal(t, fmt.Sprint("new ep", n), news(update(t, &h, feedOf(bulletin))))
	}
}

func TestCopiesOutlastAnEdit(t *testing.T) {
	var h track.History
	update(t, &h, show(2, 2, 2, 2, 1))
	retitled := episode(2, func(it *item) { it.ID, it.Title = "other", "Other" })
	assert.Equal(t, 4, count(update(t, &h, feedOf(retitled, retitled, retitled, retitled, episode(1))), track.Edited))
}

func TestGUIDAloneHoldsOnlyWhileListed(t *testing.T) {
	poll := func(title string) *anyfeed.Feed { return feedOf(episode(1), &item{ID: "post", Title: title}) }
	var h track.History
	update(t, &h, poll("First"))
	assert.Equal(t, "edited post", news(update(t, &h, poll("Second"))))
	update(t, &h, show(1))
	assert.Equal(t, track.New, update(t, &h, poll("Third"))[1].Kind)
}

func TestRerunIsNew(t *testing.T) {
	var h track.History
	update(t, &h, show(3, 2, 1))
	rerun := episode(4, func(it *item) {
		it.Title, it.Summary, it.Duration = episode(1).Title, episode(1).Summary, episode(1).Duration
	})
	assert.Equal(t, "new ep4", news(update(t, &h, feedOf(rerun, episode(3), episode(2)))))
}

func TestBlankItemIsKnownByItsPlace(t *testing.T) {
	poll := func(prefix string) *anyfeed.Feed {
		feed := show(5, 4, 3, 2, 1, 0, -1, -2, -3, -4)
		feed.Items[4] = &item{ID: "blank"}
		for _, it := range feed.Items {
			it.ID = prefix + it.ID
		}
		return feed
	}
	var h track.History
	update(t, &h, poll(""))
	assert.Empty(t, news(update(t, &h, poll("new-"))))
}
