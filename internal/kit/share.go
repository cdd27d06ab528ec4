package kit

import (
	"reflect"
	"slices"
)

// A value that is shared or inherited takes no more memory, but it is written out
// at each use once the result is stored. So each use is charged.

// Share returns text for one more use.
func Share(s *Scope, text string) string {
	if text != "" {
		s.doc.Input.Share(len(text))
	}
	return text
}

// ShareList returns a copy of a list, whose strings it shares.
func ShareList[T any](s *Scope, list []T) []T {
	if len(list) == 0 || !s.doc.Input.Charge(len(list)*sizeOf[T]()) || !s.doc.Input.Share(storedSize(reflect.ValueOf(list))) {
		return nil
	}
	return slices.Clone(list)
}

// MayPassDown reports whether a value of this size may be given to so many heirs.
// If a long one went to a great many, the stored result would grow with the square of the input.
func MayPassDown(size, heirs int) bool { return size <= 1024 || heirs <= 32 }

// PassDown fills the empty fields of each heir's struct from the parent's. An heir that has none shares one.
// The count is that of all who will inherit from the parent, the heirs' heirs too.
func PassDown[T, H any](s *Scope, parent *T, count int, heirs []H, own func(*H) **T) {
	if parent == nil || len(heirs) == 0 || s.Failed() {
		return
	}
	from := reflect.ValueOf(parent).Elem()
	var fields []int
	size, shared := 0, parent
	for i := range from.NumField() {
		switch fieldSize := storedSize(from.Field(i)); {
		case fieldSize == 0:
		case MayPassDown(fieldSize, count):
			fields, size = append(fields, i), size+fieldSize
		default:
			shared = new(*shared)
			reflect.ValueOf(shared).Elem().Field(i).SetZero()
		}
	}
	if len(fields) == 0 {
		return
	}
	for i := 0; i < len(heirs) && s.doc.Input.Share(size); i++ {
		heir := own(&heirs[i])
		if *heir == nil {
			*heir = shared
			continue
		}
		into := reflect.ValueOf(*heir).Elem()
		for _, f := range fields {
			if into.Field(f).IsZero() {
				into.Field(f).Set(from.Field(f))
			}
		}
	}
}

// storedSize estimates the bytes of a value in JSON.
func storedSize(v reflect.Value) int {
	const perValue = 8
	if !v.IsValid() || v.IsZero() {
		return 0
	}
	size := perValue
	switch v.Kind() {
	case reflect.String:
		size += v.Len()
	case reflect.Pointer:
		size += storedSize(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			size += storedSize(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			size += storedSize(v.Field(i))
		}
	default:
	}
	return size
}
