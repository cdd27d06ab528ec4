package anyfeed

import (
	"bytes"
	"math"
)

const (
	nsGeoRSS = "http://www.georss.org/georss"
	nsGeo    = "http://www.w3.org/2003/01/geo/wgs84_pos#"
)

// Geo is the place that a feed or item is about, from GeoRSS or W3C Geo.
// A shape written in GML, other than a point, stays in Extensions.
type Geo struct {
	// Latitude and Longitude are georss:point, or geo:lat and geo:long.
	Latitude  Optional[float64] `json:"latitude,omitzero"`
	Longitude Optional[float64] `json:"longitude,omitzero"`
	Line      []GeoPoint        `json:"line,omitempty"`
	// Polygon repeats its first point last.
	Polygon []GeoPoint `json:"polygon,omitempty"`
	// Box is the lower corner and the upper one.
	Box []GeoPoint `json:"box,omitempty"`
	// Elevation, which is georss:elev or geo:alt, and Radius are in metres.
	Elevation    Optional[float64] `json:"elevation,omitzero"`
	Radius       float64           `json:"radius,omitempty"`
	Floor        Optional[float64] `json:"floor,omitzero"`
	FeatureName  string            `json:"featureName,omitempty"`
	FeatureType  string            `json:"featureType,omitempty"`
	Relationship string            `json:"relationship,omitempty"`
}

// GeoPoint is a place in WGS 84 degrees.
type GeoPoint struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

func readGeoFeed(f *feedDraft, e element) bool  { return fill(e, &f.Geo, (*Geo).read) }
func readGeoItem(it *itemDraft, e element) bool { return fill(e, &it.Geo, (*Geo).read) }

func (g *Geo) read(e element) bool {
	if e.in(nsGeo) {
		return g.readW3C(e)
	}
	switch e.Lower {
	case "point":
		return g.keepPoint(e.text())
	case "where":
		return e.hasChild("point") && g.keepPoint(e.text())
	case "line":
		return g.Line == nil && e.text().addPoints(&g.Line)
	case "polygon":
		return g.Polygon == nil && e.text().addPoints(&g.Polygon)
	case "box":
		return g.Box == nil && e.text().addPoints(&g.Box)
	case "elev":
		return keep(&g.Elevation, e.text().signedFloat())
	case "floor":
		return keep(&g.Floor, e.text().signedFloat())
	case "radius":
		return keep(&g.Radius, e.text().float())
	case "featurename":
		return keep(&g.FeatureName, e.text().line())
	case "featuretypetag":
		return keep(&g.FeatureType, e.text().line())
	case "relationshiptag":
		return keep(&g.Relationship, e.text().line())
	}
	return false
}

func (g *Geo) readW3C(e element) bool {
	switch e.Lower {
	case "point":
		return e.each(g.readW3C)
	case "lat":
		return keep(&g.Latitude, e.text().degrees(90))
	case "long", "lon":
		return keep(&g.Longitude, e.text().degrees(180))
	case "alt":
		return keep(&g.Elevation, e.text().signedFloat())
	}
	return false
}

func (g *Geo) keepPoint(v value) bool {
	latitude, longitude := v.coordinates()
	return keep(&g.Latitude, latitude) && keep(&g.Longitude, longitude)
}

func (v value) degrees(most float64) Optional[float64] {
	angle := v.signedFloat()
	if math.Abs(angle.Value) > most {
		v.warn(WarnValue, "is too many degrees")
		return Optional[float64]{}
	}
	return angle
}

// addPoints reads pairs of a latitude and a longitude. GeoRSS counts commas as white space.
func (v value) addPoints(list *[]GeoPoint) bool {
	var points []GeoPoint
	var latitude Optional[float64]
	for word := range bytes.FieldsFuncSeq(v.text, func(r rune) bool { return r <= ' ' || r == ',' }) {
		if !latitude.Set {
			if latitude = v.value(word).degrees(90); !latitude.Set {
				return false
			}
			continue
		}
		longitude := v.value(word).degrees(180)
		if !longitude.Set || v.document.in.Err() != nil {
			return false
		}
		add(v.document, &points, GeoPoint{latitude.Value, longitude.Value})
		latitude.Set = false
	}
	if latitude.Set {
		v.warn(WarnValue, "has a latitude without a longitude")
		return false
	}
	*list = points
	return true
}
