package write

import "github.com/anyfeed-go/anyfeed"

func (e *encoder) spotify(s *anyfeed.Spotify) {
	if s == nil {
		return
	}
	e.optional(nsSpotify, "limit", "", attrs{"recentCount", whole(s.Limit)})
	e.text(nsSpotify, "countryOfOrigin", list(s.Countries, " "))
	if s.Partner == "" && !s.Sandbox && len(s.Entitlements) == 0 {
		return
	}
	e.Start(nsSpotify, "access")
	e.optional(nsSpotify, "partner", "", attrs{"id", s.Partner})
	e.optional(nsSpotify, "sandbox", "", attrs{"enabled", when(s.Sandbox, "true")})
	for _, name := range s.Entitlements {
		e.optional(nsSpotify, "entitlement", "", attrs{"name", name})
	}
	e.End()
}
