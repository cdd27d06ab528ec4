package write

import (
	"reflect"

	"github.com/anyfeed-go/anyfeed"
)

// ownDetails returns the details that are not simply inherited.
// It goes by reflection, so that a new detail needs no line here.
func ownDetails(details, inherited *anyfeed.MediaDetails) *anyfeed.MediaDetails {
	switch {
	case details == inherited || details == nil:
		return nil
	case inherited == nil:
		return details
	}
	own := new(*details)
	into, from := reflect.ValueOf(own).Elem(), reflect.ValueOf(inherited).Elem()
	for i := range from.NumField() {
		if field := from.Field(i); !field.IsZero() && reflect.DeepEqual(field.Interface(), into.Field(i).Interface()) {
			into.Field(i).SetZero()
		}
	}
	return own
}
