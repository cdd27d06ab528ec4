package track

// This file decides whether a changed item is one that the history knows. Each shared fact earns points,
// fewer the more items have it, and each differing fact costs some. All sums are in integers,
// so that they come out the same on every machine.

// enough is the score at which a pair is taken for one item.
const enough = 30

// A clue is one respect in which an item and an entry agree or differ.
type clue uint8

const (
	byGUID clue = iota
	byTitle
	byNotes
	byLink
	byMedia
	byLength
	byDuration
	byEpisode
	byInstant
	byPeriod    // the dates are days apart
	byRecording // the item looks like a later recording
	clueCount
)

// clues gives the points for each. Its facts go from exact to loose, and the first that is shared counts.
var clues = [clueCount]struct {
	facts   []worth
	against int
}{
	byGUID:     {[]worth{{guid, 60}}, 30},
	byTitle:    {[]worth{{title, 50}}, 30},
	byNotes:    {[]worth{{notes, 40}, {opening, 30}}, 10},
	byLink:     {[]worth{{linkAddress, 60}, {linkPath, 50}}, 20},
	byMedia:    {[]worth{{mediaAddress, 60}, {mediaPath, 50}, {mediaName, 30}}, 20},
	byLength:   {[]worth{{length, 40}}, 10},
	byDuration: {[]worth{{duration, 15}}, 10},
	byEpisode:  {[]worth{{episode, 10}}, 20},
	byInstant:  {[]worth{{instant, 60}}, 0},
}

type worth struct {
	fact   fact
	points int
}

const (
	titleAndDate = 30 // for the same title at about the same time, which picks out even a weekly title
	daysApart    = 10
	weeksApart   = 30
	laterFile    = 40
	unlisted     = 10 // for an entry that had already left the feed

	// mostAgainst caps the cost of the facts in clues. They tend to change together, as in a fresh upload.
	mostAgainst = 70

	hour     = 60 * 60
	sameDay  = 20 * hour // enough for a change of time zone, and too little for tomorrow's show
	sameWeek = 3 * 24 * hour
)

// A pair is an item and an entry that might be the same.
type pair struct {
	i, j     int
	points   [clueCount]int16 // for or against
	bonus    int              // the points that hold whatever else the poll has changed
	apart    int64            // seconds between the dates
	rare     int              // how many telling facts they share that no other item has
	named    bool             // they have the same words at about the same time, and no other item does
	rehosted bool
	excluded bool
	score    int
}

// share discounts the points for a fact that n items have: to 40% for two, and 20% for three.
func share(points, n int) int {
	n = min(n, 100)
	return 2 * points / (n*n + 1)
}

func (p *poll) compare(i, j int) *pair {
	item, old := p.items[i], &p.entries[j].facts
	c := &pair{i: i, j: j, rehosted: isRehosted(item, old)}
	var isRare [clueCount]bool
	for by := range byPeriod {
		points, alone := p.judge(by, item, old)
		c.points[by], isRare[by] = int16(points), alone
		if alone && points >= enough {
			c.rare++
		}
	}
	if j >= p.listed {
		c.bonus -= unlisted
	}
	if item.date != 0 && old.date != 0 {
		c.apart = max(item.date-old.date, old.date-item.date)
		if c.apart > sameWeek {
			c.points[byPeriod] = -weeksApart
		} else {
			if c.apart > sameDay {
				c.bonus -= daysApart
			}
			c.named = !item.has(title) && isRare[byNotes]
			if item.shares(title, old) {
				n := p.namesakes(item, 2*c.apart)
				c.bonus += share(titleAndDate, n)
				c.named = n == 1
			}
		}
	}
	if isLater(item, old) && isOtherRecording(item, old) {
		c.points[byRecording] = -laterFile
	}
	// A feed of one item has never shown that any fact tells its items apart. Bulletins share them all.
	c.excluded = p.listed == 1 && len(p.items) == 1 && isNextEdition(item, old)
	return c
}

// judge returns the points of a clue, and whether they are for a fact that no other item has.
func (p *poll) judge(by clue, item, old *facts) (points int, alone bool) {
	for k, w := range clues[by].facts {
		if item.shares(w.fact, old) {
			// A loose likeness is none if others have it too, as with play.php?id=1 and play.php?id=2.
			if n := p.index.count(w.fact, item); k == 0 || n == 1 {
				return share(w.points, n), n == 1
			}
		}
	}
	if item.differs(clues[by].facts[0].fact, old) {
		return -max(clues[by].against, 1), false
	}
	return 0, false
}

// isRehosted reports whether the media, or without any the page, is on another host.
func isRehosted(item, old *facts) bool {
	if item.has(mediaHost) && old.has(mediaHost) {
		return item.differs(mediaHost, old)
	}
	return item.differs(linkHost, old)
}

func isLater(item, old *facts) bool { return old.date != 0 && item.date > old.date }

// isOtherRecording reports whether the item has another file, or a new guid for its file, at the same host.
func isOtherRecording(item, old *facts) bool {
	return item.shares(mediaHost, old) && (item.differs(mediaAddress, old) || item.differsInSize(old) || item.differs(guid, old))
}

// isNextEdition reports whether the item looks like the one that follows old in a series.
func isNextEdition(item, old *facts) bool {
	retitled := item.differs(title, old)
	if item.date == 0 && old.date == 0 {
		return retitled && isOtherRecording(item, old)
	}
	return isLater(item, old) && (isOtherRecording(item, old) || retitled && (item.has(mediaAddress) || !item.shares(notes, old)))
}

// isSure reports whether the pair is good enough to learn from, whatever else differs.
func (c *pair) isSure() bool {
	if c.excluded {
		return false
	}
	if c.points[byRecording] < 0 {
		return c.named && c.apart <= sameDay
	}
	return c.named || c.rare >= 2
}

// habits count how often each clue speaks against the sure pairs of a poll.
type habits struct {
	pairs   int
	against [clueCount]int
}

func (h *habits) add(c *pair) {
	h.pairs++
	for by, points := range c.points {
		if points < 0 {
			h.against[by]++
		}
	}
}

// weigh returns the pair's score. A clue counts as far as it held for the sure pairs:
// where every guid has changed, one more says nothing, and an equal one is chance.
func (c *pair) weigh(h *habits) int {
	if c.excluded {
		return 0
	}
	// A few pairs prove no habit, so some faithful ones are assumed. Not so at a new host, where all may change.
	assumed := 3
	if c.rehosted && h.pairs > 0 {
		assumed = 0
	}
	score, against := c.bonus, 0
	for by, points := range c.points {
		scaled := int(points) * (h.pairs - h.against[by] + assumed) / (h.pairs + assumed)
		if scaled < 0 && clue(by) < byInstant {
			against -= scaled
		} else {
			score += scaled
		}
	}
	return score - min(against, mostAgainst)
}
