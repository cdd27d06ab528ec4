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

	// These can only speak against a pair.
	byHours     // the dates are at most fewHours apart
	byDays      // at most fewDays
	byRecording // the item is not a later recording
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
	byInstant:  {[]worth{{instant, 60}}, 5},
}

type worth struct {
	fact   fact
	points int
}

const (
	wordsAndDate   = 30 // for the same title at about the same time, which picks out even a weekly title
	daysApart      = 25
	weeksApart     = 30
	laterRecording = 40
	unlisted       = 10 // for an entry that had already left the feed

	// mostAgainst caps the cost of the facts in clues. They tend to change together, as in a fresh upload.
	mostAgainst = 70

	hour     = 60 * 60
	fewHours = 20 * hour // enough for a change of time zone, and too little for tomorrow's show
	fewDays  = 3 * 24 * hour
)

// A pair is an item and an entry that might be the same.
type pair struct {
	i, j     int
	points   [clueCount]int16 // for or against; 0 where either lacks the fact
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
	for by := range byInstant + 1 {
		points, alone := p.judge(by, item, old)
		c.points[by], isRare[by] = int16(points), alone
		if alone && points >= enough {
			c.rare++
		}
	}
	if item.date == 0 || old.date == 0 {
		c.named = c.rehosted && isRare[byTitle]
	} else {
		// The next day's namesake is later, and a title that one item has had over many days does not come round daily.
		titleMayRecur := item.date > old.date && (!isRare[byTitle] || p.span <= fewDays)
		c.compareDates(item, old, p.index, isRare[byNotes], titleMayRecur)
	}
	if c.points[byRecording] < 0 { // the recordings of a series share much, so only what is theirs alone counts
		for by := range byInstant {
			if !isRare[by] {
				c.points[by] = min(c.points[by], 1)
			}
		}
	}
	if j >= p.listed {
		c.bonus -= unlisted
	}
	// A feed of one item has never shown that any fact tells its items apart. Bulletins share them all.
	c.excluded = p.listed == 1 && len(p.items) == 1 && isNextEdition(item, old, p.index.isShared(title, item))
	return c
}

func (c *pair) compareDates(item, old *facts, x index, rareNotes, titleMayRecur bool) {
	c.apart = max(item.date-old.date, old.date-item.date)
	switch {
	case c.apart > fewDays:
	case item.shares(title, old):
		n := x.namesakes(item, 2*c.apart)
		c.bonus, c.named = share(wordsAndDate, n), n == 1
	case rareNotes && (c.apart == 0 || !item.has(title)): // as in a microblog, the notes stand for the title
		c.bonus, c.named = wordsAndDate, true
	}
	cost := daysApart
	if c.rehosted && titleMayRecur { // little else can tell this item from its namesake of the day before
		cost = weeksApart + c.bonus
	} else if c.rehosted { // a new host may round dates to the day
		cost = 1
	}
	c.hold(byHours, c.apart <= fewHours, cost)
	c.hold(byDays, c.apart <= fewDays, weeksApart)
	if item.shares(mediaHost, old) {
		c.hold(byRecording, item.date <= old.date || !isOtherRecording(item, old), laterRecording)
	}
}

// hold records a clue that can only speak against the pair.
func (c *pair) hold(by clue, holds bool, cost int) {
	if c.points[by] = 1; !holds {
		c.points[by] = int16(-cost)
	}
}

// judge returns the points of a clue, and whether they are for a fact that no other item has.
func (p *poll) judge(by clue, item, old *facts) (points int, alone bool) {
	for k, w := range clues[by].facts {
		if !item.shares(w.fact, old) {
			continue
		}
		// A loose likeness is none if others have it too, as with play.php?id=1 and play.php?id=2.
		if n := p.index.count(w.fact, item); k == 0 || n == 1 {
			return max(share(w.points, n), 1), n == 1
		}
	}
	if item.differs(clues[by].facts[0].fact, old) {
		return -clues[by].against, false
	}
	return 0, false
}

// isRehosted reports whether the media, or without any the page, is no longer on the same host.
func isRehosted(item, old *facts) bool {
	if item.has(mediaHost) && old.has(mediaHost) {
		return item.differs(mediaHost, old)
	}
	return item.value[linkHost] != old.value[linkHost]
}

// isOtherRecording reports whether the item has another file, or a new guid for its file, at the same host.
func isOtherRecording(item, old *facts) bool {
	return item.shares(mediaHost, old) && (isOtherFile(item, old) || item.differs(guid, old))
}

func isOtherFile(item, old *facts) bool {
	return item.differs(mediaAddress, old) || item.differsInSize(old)
}

// isNextEdition reports whether the item looks like the one that follows old in a series.
func isNextEdition(item, old *facts, titleRecurs bool) bool {
	const correction = hour / 4 // a title that changes sooner has been mended
	retitled, newGUID := item.differs(title, old), item.differs(guid, old)
	switch {
	case item.date == 0 && old.date == 0:
		return isOtherFile(item, old) && !isRehosted(item, old) && (retitled || newGUID)
	case old.date == 0 || item.date <= old.date:
		return false
	case isOtherRecording(item, old), titleRecurs && isOtherFile(item, old):
		return true
	case !item.shares(guid, old) && item.shares(linkHost, old) && item.differs(linkAddress, old):
		return true
	case newGUID && !isRehosted(item, old) && item.differs(notes, old):
		return true
	}
	return retitled && item.date-old.date >= correction && (item.has(mediaAddress) || !item.shares(notes, old))
}
