package anyfeed

// PodcastValue tells listeners' apps where to send payments.
type PodcastValue struct {
	// Type is the currency or layer, such as "lightning", and Method the way of sending, such as "keysend".
	Type   string `json:"type,omitempty"`
	Method string `json:"method,omitempty"`
	// Suggested is an amount per minute. It stays as written, since a float would round it.
	Suggested  string           `json:"suggested,omitempty"`
	Recipients []ValueRecipient `json:"recipients,omitempty"`
	TimeSplits []ValueTimeSplit `json:"timeSplits,omitempty"`
}

// ValueRecipient gets a part of each payment.
type ValueRecipient struct {
	Name    string `json:"name,omitempty"`
	Type    string `json:"type,omitempty"`
	Address string `json:"address,omitempty"`
	// Split is a number of shares, not a percentage.
	Split       float64 `json:"split,omitempty"`
	CustomKey   string  `json:"customKey,omitempty"`
	CustomValue string  `json:"customValue,omitempty"`
	Fee         bool    `json:"fee,omitempty"`
}

// ValueTimeSplit sends the payments for a part of an episode to a remote item, or to other recipients.
type ValueTimeSplit struct {
	Start       Duration `json:"start,omitempty"`
	Duration    Duration `json:"duration,omitempty"`
	RemoteStart Duration `json:"remoteStart,omitempty"`
	// RemotePercentage is from 0 to 100, which is the default.
	RemotePercentage float64          `json:"remotePercentage"`
	RemoteItem       RemoteItem       `json:"remoteItem,omitzero"`
	Recipients       []ValueRecipient `json:"recipients,omitempty"`
}

func (e element) podcastValue() PodcastValue {
	v := PodcastValue{Type: e.attr("type").keyword(), Method: e.attr("method").keyword(), Suggested: e.attr("suggested").string()}
	e.each(func(c element) bool {
		switch c.Lower {
		case "valuerecipient":
			return add(c.document, &v.Recipients, c.valueRecipient())
		case "valuetimesplit":
			return add(c.document, &v.TimeSplits, c.valueTimeSplit())
		}
		return false
	})
	return v
}

func (e element) valueRecipient() ValueRecipient {
	return ValueRecipient{
		Name: e.attr("name").line(), Type: e.attr("type").keyword(), Address: e.attr("address").string(),
		Split: e.attr("split").float(), CustomKey: e.attr("customkey").string(), CustomValue: e.attr("customvalue").string(),
		Fee: e.attr("fee").bool(),
	}
}

func (e element) valueTimeSplit() ValueTimeSplit {
	s := ValueTimeSplit{
		Start: e.attr("starttime").duration(), Duration: e.attr("duration").duration(),
		RemoteStart: e.attr("remotestarttime").duration(), RemotePercentage: 100,
	}
	if percentage := e.attr("remotepercentage").signedFloat(); percentage.Set {
		s.RemotePercentage = min(max(percentage.Value, 0), 100)
	}
	e.each(func(c element) bool {
		switch c.Lower {
		case "remoteitem":
			return keep(&s.RemoteItem, c.remoteItem())
		case "valuerecipient":
			return add(c.document, &s.Recipients, c.valueRecipient())
		}
		return false
	})
	return s
}
