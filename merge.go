package anyfeed

import (
	"slices"

	"github.com/anyfeed-go/anyfeed/internal/kit"
)

// mergeBy folds each value into the first one before it with the same key, in place.
// Values stay apart if the key is empty, or if merge refuses.
func mergeBy[T any, K comparable](list []T, key func(*T) K, merge func(into, from *T) bool) []T {
	const maxScan = 24 // up to here, comparing each with each beats a map
	var index map[K]int
	if len(list) > maxScan {
		index = make(map[K]int, len(list))
	}
	var noKey K
	kept := 0
	for i := range list {
		k, first := key(&list[i]), -1
		if index == nil {
			for j := 0; j < kept && first < 0; j++ {
				if key(&list[j]) == k {
					first = j
				}
			}
		} else if j, found := index[k]; found {
			first = j
		} else {
			index[k] = kept
		}
		if k == noKey || first < 0 || !merge(&list[first], &list[i]) {
			if kept < i {
				list[kept] = list[i]
			}
			kept++
		}
	}
	clear(list[kept:])
	return list[:kept]
}

// mergeEqual drops each value that is equal to one before it.
func mergeEqual[T comparable](list []T) []T {
	if len(list) < 2 {
		return list
	}
	return mergeBy(list, func(v *T) T { return *v }, func(_, _ *T) bool { return true })
}

// standIn is the value of an element that has no field of its own, and fills another's if that stays empty.
// It may be outranked, and no element may be lost. So its element goes to Extensions
// at first, and is taken out again if the field ends up saying the same.
type standIn[T comparable] struct {
	Value T
	spare int // its element's place in Extensions, counting from 1
}

// keep is kit.Keep, but leaves the element to spares. These are nil if nothing can outrank the value.
func (s *standIn[T]) keep(spares *Elements, v T) bool {
	var zero T
	if spares == nil || v == zero || s.Value != zero {
		return kit.Keep(&s.Value, v)
	}
	s.Value, s.spare = v, len(*spares)+1
	return false
}

// retract marks the element for dropRetracted, if the field has its value.
func (s *standIn[T]) retract(spares Elements, field T) {
	if s.spare > 0 && s.Value == field {
		spares[s.spare-1] = nil
	}
}

func dropRetracted(spares Elements) Elements {
	if spares = slices.DeleteFunc(spares, func(e *Element) bool { return e == nil }); len(spares) == 0 {
		return nil
	}
	return spares
}
