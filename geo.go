package anyfeed

import (
	"bytes"
	"math"

	"github.com/anyfeed-go/anyfeed/internal/kit"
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

func readGeoFeed(f *feedDraft, e element) bool  { return kit.Fill(e, &f.Geo, (*Geo).read) }
func readGeoItem(it *itemDraft, e element) bool { return kit.Fill(e, &it.Geo, (*Geo).read) }

func (g *Geo) read(e element) bool {
	if e.In(nsGeo) {
		return g.readW3C(e)
	}
	switch e.Name() {
	case "point":
		return g.keepPoint(e.Text())
	case "where":
		return e.HasChild("point") && g.keepPoint(e.WholeText())
	case "line":
		return g.Line == nil && addPoints(e.Text(), &g.Line)
	case "polygon":
		return g.Polygon == nil && addPoints(e.Text(), &g.Polygon)
	case "box":
		return g.Box == nil && addPoints(e.Text(), &g.Box)
	case "elev":
		return kit.Keep(&g.Elevation, optional(e.Text().SignedFloat()))
	case "floor":
		return kit.Keep(&g.Floor, optional(e.Text().SignedFloat()))
	case "radius":
		return kit.Keep(&g.Radius, e.Text().Float())
	case "featurename":
		return kit.Keep(&g.FeatureName, e.Text().Line())
	case "featuretypetag":
		return kit.Keep(&g.FeatureType, e.Text().Line())
	case "relationshiptag":
		return kit.Keep(&g.Relationship, e.Text().Line())
	}
	return false
}

func (g *Geo) readW3C(e element) bool {
	switch e.Name() {
	case "point":
		return e.Each(g.readW3C)
	case "lat":
		return kit.Keep(&g.Latitude, degrees(e.Text(), 90))
	case "long", "lon":
		return kit.Keep(&g.Longitude, degrees(e.Text(), 180))
	case "alt":
		return kit.Keep(&g.Elevation, optional(e.Text().SignedFloat()))
	}
	return false
}

func (g *Geo) keepPoint(v value) bool {
	latitude, longitude := coordinates(v)
	return kit.Keep(&g.Latitude, latitude) && kit.Keep(&g.Longitude, longitude)
}

func degrees(v value, most float64) Optional[float64] {
	angle := optional(v.SignedFloat())
	if math.Abs(angle.Value) > most {
		v.Warn("is too many degrees")
		return Optional[float64]{}
	}
	return angle
}

// addPoints reads pairs of a latitude and a longitude. GeoRSS counts commas as white space.
func addPoints(v value, list *[]GeoPoint) bool {
	var points []GeoPoint
	var latitude Optional[float64]
	for word := range bytes.FieldsFuncSeq(v.Bytes(), func(r rune) bool { return r <= ' ' || r == ',' }) {
		if !latitude.Set {
			if latitude = degrees(v.Value(word), 90); !latitude.Set {
				return false
			}
			continue
		}
		longitude := degrees(v.Value(word), 180)
		if !longitude.Set || v.Failed() {
			return false
		}
		kit.Add(v.Scope, &points, GeoPoint{latitude.Value, longitude.Value})
		latitude.Set = false
	}
	if latitude.Set {
		v.Warn("has a latitude without a longitude")
		return false
	}
	*list = points
	return true
}

func coordinates(v value) (latitude, longitude Optional[float64]) {
	lat, long, set := v.Coordinates()
	return optional(lat, set), optional(long, set)
}
