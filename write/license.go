package write

func (e *encoder) licenses(urls []string) {
	for _, url := range urls {
		e.text(nsCreativeCommons, "license", url)
	}
}
