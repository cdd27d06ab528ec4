package anyfeed

import "github.com/anyfeed-go/anyfeed/internal/kit"

// Creative Commons has one module for RSS 2.0 and another for RDF.
const (
	nsCreativeCommons = "http://backend.userland.com/creativeCommonsRssModule"
	nsCC              = "http://web.resource.org/cc/"
)

var (
	creativeCommonsAliases = []string{"http://cyber.law.harvard.edu/rss/creativeCommonsRssModule.html"}
	ccAliases              = []string{"http://creativecommons.org/ns#"}
)

func readLicenseFeed(f *feedDraft, e element) bool  { return addLicense(e, &f.Licenses) }
func readLicenseItem(it *itemDraft, e element) bool { return addLicense(e, &it.Licenses) }

// addLicense leaves RDF's description of a licence, which has child elements, to Extensions.
func addLicense(e element, list *[]string) bool {
	if e.Name() != "license" || e.HasChildren() {
		return false
	}
	url := e.AttrIn(nsRDF, "resource").Or(e.Text()).URL()
	return url != "" && kit.Add(e.Scope, list, url)
}
