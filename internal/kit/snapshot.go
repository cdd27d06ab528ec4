package kit

import "reflect"

// Snapshot returns a copy of v that shares nothing which its exported fields lead to, so that v can be read into further.
// So that a snapshot after each item stays linear, it returns nil while the earlier ones have cost many times the input.
func Snapshot[T any](d *Document, v *T) *T {
	const share, grace = 16, 1 << 20
	if d.copied > grace+share*d.Input.Position(len(d.Input.Buf)) {
		return nil
	}
	d.detach(reflect.ValueOf(&v).Elem())
	return v
}

// detach replaces each pointer and slice in v by one to a copy.
func (d *Document) detach(v reflect.Value) {
	switch d.copied++; {
	case v.Kind() == reflect.Pointer && !v.IsNil():
		clone := reflect.New(v.Type().Elem())
		clone.Elem().Set(v.Elem())
		v.Set(clone)
		d.detach(clone.Elem())
	case v.Kind() == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			d.detach(v.Index(i))
		}
	case v.Kind() == reflect.String:
		d.copied += int64(v.Len() / 8) // finishing the copy may read it
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				d.detach(field)
			}
		}
	}
}
