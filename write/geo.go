package write

import (
	"strings"

	"github.com/anyfeed-go/anyfeed"
)

func (e *encoder) geo(g *anyfeed.Geo) {
	if g == nil {
		return
	}
	if point := coordinates(g.Latitude, g.Longitude, " "); point != "" {
		e.text(nsGeoRSS, "point", point)
	} else { // only W3C Geo can have one without the other
		e.text(nsGeo, "lat", optionalSigned(g.Latitude))
		e.text(nsGeo, "long", optionalSigned(g.Longitude))
	}
	e.text(nsGeoRSS, "line", points(g.Line))
	e.text(nsGeoRSS, "polygon", points(g.Polygon))
	e.text(nsGeoRSS, "box", points(g.Box))
	e.text(nsGeoRSS, "elev", optionalSigned(g.Elevation))
	e.text(nsGeoRSS, "floor", optionalSigned(g.Floor))
	e.text(nsGeoRSS, "radius", decimal(g.Radius))
	e.line(nsGeoRSS, "featurename", g.FeatureName)
	e.line(nsGeoRSS, "featuretypetag", g.FeatureType)
	e.line(nsGeoRSS, "relationshiptag", g.Relationship)
}

func coordinates(latitude, longitude anyfeed.Optional[float64], separator string) string {
	north, east := optionalSigned(latitude), optionalSigned(longitude)
	return when(north != "" && east != "", north+separator+east)
}

func points(points []anyfeed.GeoPoint) string {
	numbers := make([]string, 0, 2*len(points))
	for _, point := range points {
		numbers = append(numbers, signed(point.Latitude), signed(point.Longitude))
	}
	return strings.Join(numbers, " ")
}
