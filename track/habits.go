package track

// isSure reports whether the pair is good enough to learn from, whatever else differs.
func (c *pair) isSure() bool {
	if c.excluded {
		return false
	}
	if c.points[byRecording] < 0 {
		return c.named && c.apart <= fewHours
	}
	return c.named || c.rare >= 2
}

// habits count how often each clue has held, and failed, for the sure pairs of a poll.
type habits struct {
	held, failed [clueCount]int
}

func newHabits(unchanged int) (h habits) {
	for by := range h.held {
		h.held[by] = unchanged
	}
	return h
}

func (h *habits) add(c *pair) {
	for by, points := range c.points {
		if points > 0 {
			h.held[by]++
		} else if points < 0 {
			h.failed[by]++
		}
	}
}

// scale makes a clue count as far as it has held: where every guid
// has changed, one more says nothing, and an equal one is chance.
func (h *habits) scale(c *pair, by clue) int {
	held, failed := h.held[by], h.failed[by]
	if !c.rehosted {
		held += 3 // a few pairs prove no habit, except at a new host, where anything may change
	}
	if by > byInstant {
		failed = max(failed-held, 0) // these clues guard against misses, so most pairs must overrule them
	}
	if failed == 0 {
		return int(c.points[by])
	}
	return int(int64(c.points[by]) * int64(held) / int64(held+failed))
}

// weigh returns the points for the pair, and those against it.
func (h *habits) weigh(c *pair) (pro, con int) {
	if c.excluded {
		return 0, enough
	}
	for by := range byInstant + 1 {
		if points := h.scale(c, by); points > 0 {
			pro += points
		} else if by != byInstant {
			con -= points
		}
	}
	date := min(h.scale(c, byInstant), h.scale(c, byHours), h.scale(c, byDays), 0)
	return pro + c.bonus, min(con, mostAgainst) - date - min(h.scale(c, byRecording), 0)
}
