package anyfeed

import "reflect"

// inherit passes details down from the item to its groups and contents.
// It runs once the item is read, as a detail may follow the contents that it covers.
func (m *Media) inherit(d *document) {
	passDown(d, m.Details, m.Contents, func(c *MediaContent) **MediaDetails { return &c.Details })
	passDown(d, m.Details, m.Groups, func(g *MediaGroup) **MediaDetails { return &g.Details })
	for i := range m.Groups {
		passDown(d, m.Groups[i].Details, m.Groups[i].Contents, func(c *MediaContent) **MediaDetails { return &c.Details })
	}
}

// passDown goes by reflection, so that a new detail needs no line here.
func passDown[T any](d *document, parent *MediaDetails, heirs []T, details func(*T) **MediaDetails) {
	if parent == nil || len(heirs) == 0 || d.in.Err() != nil {
		return
	}
	from := reflect.ValueOf(parent).Elem()
	var fields []int
	size := 0
	for i := range from.NumField() {
		if field := from.Field(i); !field.IsZero() {
			fields, size = append(fields, i), size+storedSize(field)
		}
	}
	for i := 0; i < len(heirs) && d.in.Share(size); i++ {
		own := details(&heirs[i])
		if *own == nil {
			*own = parent
			continue
		}
		into := reflect.ValueOf(*own).Elem()
		for _, f := range fields {
			if into.Field(f).IsZero() {
				into.Field(f).Set(from.Field(f))
			}
		}
	}
}
