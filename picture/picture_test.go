package picture

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/survey"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// svgOf returns a picture as SVG and the texts in it, which must be well formed.
func svgOf(t *testing.T, p *Picture) (svg string, texts []string) {
	t.Helper()
	var out strings.Builder
	if err := p.WriteSVG(&out); err != nil {
		t.Fatal(err)
	}
	for decoder := xml.NewDecoder(strings.NewReader(out.String())); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return out.String(), texts
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(text)) > 0 {
			texts = append(texts, string(text))
		}
	}
}

func wantTexts(t *testing.T, p *Picture, wanted ...string) {
	t.Helper()
	_, texts := svgOf(t, p)
	for _, want := range wanted {
		if !slices.Contains(texts, want) {
			t.Errorf("no text %q among %q", want, texts[:min(len(texts), 40)])
		}
	}
}

func rowsOf(t *testing.T, pattern string, maxSize, limit int64) []survey.Row {
	return must(survey.Survey{Rules: must(survey.Expand(pattern, maxSize)), Limit: limit}.Run(t.Context()))
}

func TestValuesMarksWhatTheSummaryCounts(t *testing.T) {
	for _, code := range []string{"0.77", "0.16", "0.106", "0.127"} {
		game := kayles.MustParse(code)
		const last = 2500
		summary := must(kayles.Summarize(t.Context(), game, last))
		wantTexts(t, must(Values(t.Context(), game, last)), "rare heaps: "+grouped(summary.RareHeaps)+", the last at "+grouped(summary.LastRare))
	}
	wantTexts(t, must(Values(t.Context(), kayles.Kayles(), 100)), "Kayles (0.77): proved period 12 from heap 71", "preperiod", "heap", "value")
	if p := must(Values(t.Context(), kayles.MustParse("S(1,3,4)"), 100)); len(p.key) != 0 {
		t.Errorf("a game without splits or preperiod has the key %v", p.key)
	}
}

func TestAMillionHeapsMakeASmallFile(t *testing.T) {
	svg, _ := svgOf(t, must(Values(t.Context(), kayles.Kayles(), 1e6)))
	if len(svg) > 200_000 || !strings.Contains(svg, `"data:image/png;`) || !strings.Contains(svg, "Times") {
		t.Errorf("%d bytes: %.300s", len(svg), svg)
	}
}

func TestFoldedFindsTheExceptions(t *testing.T) {
	ctx := t.Context()
	// The 14 exceptions of Kayles, with heap 0, and the 7 of Dawson's Chess are well known.
	wantTexts(t, must(Folded(ctx, kayles.Kayles(), 83)), "exceptions: 14, the last at 70", "heap mod 12")
	wantTexts(t, must(Folded(ctx, kayles.Kayles(), 10)), "exceptions: 4, the last at 9")
	wantTexts(t, must(Folded(ctx, kayles.MustParse("0.137"), 1e9)), "exceptions: 7, the last at 51")
	wantTexts(t, must(Folded(ctx, kayles.MustParse("S(1,3,4)"), 20)), "no exceptions")

	// With a saltus, a value is regular if it has grown by that much.
	seq, table := kayles.NewSequence(kayles.MustParse("laskers-nim")), foldedTable{period: 4, last: 30, exceptions: newCloud(3, 7)}
	if last, err := table.findExceptions(ctx, seq, kayles.Period{Preperiod: 9, Period: 4, Saltus: 4}); last != 0 || table.exceptions.points != 1 || err != nil {
		t.Errorf("Lasker's Nim: %d exceptions, the last at %d, %v", table.exceptions.points, last, err)
	}
}

func TestMap(t *testing.T) {
	wantTexts(t, must(Map(rowsOf(t, "K(?,?)", 4, 1000))), "Periods of K(a,b)", "proved: 4", "none found to heap 1000: 2", "12", "24", "36")
	wantTexts(t, must(Map([]survey.Row{{Rule: survey.Rule{Name: "mine", Params: []int64{1, 2}}, Status: kayles.Apparent, Period: 7}})), "apparent: 1", "7")
	for pattern, want := range map[string]string{"0.??": "0.ab", "?.1?": "a.1b", "S(1,?,?)": "S(1,a,b)", "S(?,3,?)": "S(a,3,b)"} {
		if got := familyName(rowsOf(t, pattern, 10, 10)); got != want {
			t.Errorf("%s is called %s, want %s", pattern, got, want)
		}
	}
	if svg, _ := svgOf(t, must(Map(rowsOf(t, "S(?,?)", 80, 20)))); len(svg) > 100_000 {
		t.Errorf("a large map takes %d bytes", len(svg))
	}
}

func TestMapsTitleIsTrueOfEveryRule(t *testing.T) {
	for _, spell := range []func(a, b int64) string{
		func(a, b int64) string { return fmt.Sprintf("S(%d,%d,%d)", a, b, a+b) },
		func(a, b int64) string { return fmt.Sprintf("%c(%d,%d)", "KS"[a%2], a, b) },
		func(a, b int64) string { return fmt.Sprintf("0.%d%d%s", a, b, "7"[:a%2]) },
	} {
		rows := rowsOf(t, "S(?,?)", 5, 10)
		for i, row := range rows {
			rows[i].Name = spell(row.Params[0], row.Params[1])
			rows[i].Game = kayles.MustParse(rows[i].Name)
		}
		if got, want := familyName(rows), spell(1, 2)+" to "+spell(4, 5); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPNGShowsTheMarks(t *testing.T) {
	p, path := must(Values(t.Context(), kayles.Kayles(), 5000)), filepath.Join(t.TempDir(), "values.PNG")
	p.Width, p.Height = 3, 2
	if err := p.Save(path); err != nil {
		t.Fatal(err)
	}
	img := must(png.Decode(bytes.NewReader(must(os.ReadFile(path)))))
	if size := img.Bounds().Size(); size.X != 900 || size.Y != 600 {
		t.Fatalf("the size is %v", size)
	}
	// In the lower half, clear of the key, rare heaps lie at the left alone.
	var bluish, leftRare, rightRare int
	for y := 300; y < 600; y++ {
		for x := range 900 {
			switch c := color.NRGBAModel.Convert(img.At(x, y)).(color.NRGBA); {
			case c == vermilion && x < 200:
				leftRare++
			case c == vermilion:
				rightRare++
			case int(c.B) > int(c.R)+50:
				bluish++
			}
		}
	}
	if bluish < 5000 || leftRare == 0 || rightRare > 0 {
		t.Errorf("%d pixels of common heaps, and of rare ones %d at the left and %d at the right", bluish, leftRare, rightRare)
	}
}

func TestTitleStaysText(t *testing.T) {
	p := must(Values(t.Context(), kayles.Game{}, 0))
	p.Title = "</text><script>\x00&\n\"data:image/jpg;"
	wantTexts(t, p, `</text><script> & "data:image/jpg;`)
}

func TestErrors(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	errorOf := func(_ *Picture, err error) error { return err }
	resized := func(width float64) error {
		p := must(Values(ctx, kayles.Kayles(), 10))
		p.Width = width
		return p.WritePNG(io.Discard)
	}
	far := []survey.Row{{Rule: survey.Rule{Params: []int64{1, 2}}}, {Rule: survey.Rule{Params: []int64{1, 5000}}}}
	for i, c := range []struct{ got, want error }{
		{errorOf(Values(ctx, kayles.Kayles(), -1)), kayles.ErrInvalid},
		{errorOf(Values(ctx, kayles.Kayles(), lastShown+1)), kayles.ErrLimit},
		{errorOf(Folded(ctx, kayles.MustParse("0.6"), 100)), kayles.ErrLimit},
		{errorOf(Map(nil)), kayles.ErrInvalid},
		{errorOf(Map(rowsOf(t, "0.?", 0, 10))), kayles.ErrInvalid},
		{errorOf(Map(far)), kayles.ErrLimit},
		{new(Picture).WriteSVG(io.Discard), kayles.ErrInvalid},
		{must(Values(ctx, kayles.Kayles(), 10)).Save("values.jpg"), kayles.ErrInvalid},
		{resized(21), kayles.ErrInvalid},
		{resized(math.NaN()), kayles.ErrInvalid},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
	cancel()
	if _, err := Values(ctx, kayles.Kayles(), 10); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}
