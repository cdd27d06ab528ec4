package htmltext

// formula puts signs between the parts of MathML, or one eighth would read "18".
type formula struct {
	open []mathElement
}

type mathElement struct {
	sign     string // what stands between its children
	children int
	grouped  bool // it is in parentheses
}

var mathSigns = map[string]string{"mfrac": "/", "msup": "^", "msub": "_", "msubsup": "_", "mroot": "^1/"}

// tag returns the text that a start or end tag stands for. The step is 1 at a start tag and -1 at an end tag.
func (f *formula) tag(name string, step int) (text string) {
	last := len(f.open) - 1
	switch {
	case step < 0 && name == "math":
		f.open = f.open[:0]
	case step < 0 && last >= 0:
		if f.open[last].grouped {
			text = ")"
		}
		f.open = f.open[:last]
	case step > 0:
		element := mathElement{sign: mathSigns[name], grouped: name == "msqrt"}
		if last >= 0 {
			parent := &f.open[last]
			if parent.children++; parent.children == 2 {
				text = parent.sign
			} else if parent.children == 3 && parent.sign == "_" {
				text = "^"
			}
			// In "2 1/2" the space keeps the whole number clear of the fraction.
			if name == "mfrac" && parent.sign == "" && parent.children > 1 {
				text = " "
			}
			element.grouped = element.grouped || parent.sign != "" && (name == "mrow" || element.sign != "")
		}
		if name == "msqrt" {
			text += "√"
		}
		if f.open = append(f.open, element); element.grouped {
			text += "("
		}
	}
	return text
}
