package anyfeed

// Creative Commons has one module for RSS 2.0 and another for RDF.
const (
	nsCreativeCommons = "http://backend.userland.com/creativeCommonsRssModule"
	nsCC              = "http://web.resource.org/cc/"
)

var (
	creativeCommonsAliases = []string{"http://cyber.law.harvard.edu/rss/creativeCommonsRssModule.html"}
	ccAliases              = []string{"http://creativecommons.org/ns#"}
)

func readLicenseFeed(f *feedDraft, e element) bool  { return e.addLicense(&f.Licenses) }
func readLicenseItem(it *itemDraft, e element) bool { return e.addLicense(&it.Licenses) }

// addLicense leaves RDF's description of a licence, which has child elements, to Extensions.
func (e element) addLicense(list *[]string) bool {
	if e.Lower != "license" || e.document.xml.HasChildren(e.Node) {
		return false
	}
	url := e.attrIn(nsRDF, "resource").or(e.text()).url()
	return url != "" && add(e.document, list, url)
}
