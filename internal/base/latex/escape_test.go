package latex

import "testing"

func TestEscape(t *testing.T) {
	const want = `{*}\textbackslash{}input\{x\} \%\&\$\#\_\textasciicircum{}\textasciicircum{}5c{[}1{]}`
	if got := Escape(`*\input{x} %&$#_^^5c[1]`); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
