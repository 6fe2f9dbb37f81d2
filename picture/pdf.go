package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"
	"time"
	"unicode"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// WritePDF writes the picture as a PDF of one page, cut to its size, as LaTeX's
// \includegraphics takes it. The font is embedded, and vectors are as in [Picture.WriteSVG].
func (p *Picture) WritePDF(w io.Writer) error {
	width, height, err := p.canvasFor(w)
	if err != nil {
		return err
	}
	canvas := newPDFCanvas(width, height)
	p.draw(draw.NewCanvas(canvas, width, height))
	return canvas.doc.Output(w)
}

// A pdfCanvas is a vg.Canvas. Gonum's own for PDF garbles text outside ASCII, turns
// images upside down and embeds whole fonts. The document keeps its first error.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height float64 // in points; fpdf measures down from the top
	images int
}

func newPDFCanvas(width, height vg.Length) *pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	// One picture is always the same bytes.
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.AddPage()
	return &pdfCanvas{doc: doc, height: height.Points()}
}

func (c *pdfCanvas) place(at vg.Point) (x, y float64) { return at.X.Points(), c.height - at.Y.Points() }

func (c *pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	dashes := make([]float64, len(pattern))
	for i, dash := range pattern {
		dashes[i] = dash.Points()
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

// SetColor takes opaque colours, as only images have others.
func (c *pdfCanvas) SetColor(paint color.Color) {
	rgb := color.NRGBAModel.Convert(paint).(color.NRGBA)
	c.doc.SetDrawColor(int(rgb.R), int(rgb.G), int(rgb.B))
	c.doc.SetFillColor(int(rgb.R), int(rgb.G), int(rgb.B))
	c.doc.SetTextColor(int(rgb.R), int(rgb.G), int(rgb.B))
}

func (c *pdfCanvas) Push()                 { c.doc.TransformBegin() }
func (c *pdfCanvas) Pop()                  { c.doc.TransformEnd() }
func (c *pdfCanvas) Rotate(angle float64)  { c.doc.TransformRotate(angle*180/math.Pi, 0, c.height) }
func (c *pdfCanvas) Scale(x, y float64)    { c.doc.TransformScale(100*x, 100*y, 0, c.height) }
func (c *pdfCanvas) Translate(by vg.Point) { c.doc.TransformTranslate(by.X.Points(), -by.Y.Points()) }
func (c *pdfCanvas) Stroke(path vg.Path)   { c.trace(path, "D") }
func (c *pdfCanvas) Fill(path vg.Path)     { c.trace(path, "F") }

// trace draws a path of lines and arcs, which is all that a picture has.
func (c *pdfCanvas) trace(path vg.Path, style string) {
	for _, part := range path {
		switch x, y := c.place(part.Pos); part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.ArcComp:
			c.doc.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, part.Start*180/math.Pi, (part.Start+part.Angle)*180/math.Pi)
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetErrorf("cannot draw a curve in a PDF")
		}
	}
	c.doc.DrawPath(style)
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	name := face.Name()
	if c.doc.GetFontDesc(name, "").Ascent == 0 { // it is not there yet
		var file bytes.Buffer
		_, err := face.Face.WriteSourceTo(nil, &file)
		c.doc.SetError(err)
		c.doc.AddUTF8FontFromBytes(name, "", file.Bytes())
	}
	c.doc.SetFont(name, "", face.Font.Size.Points())
	x, y := c.place(at)
	c.doc.Text(x, y, strings.Map(func(r rune) rune {
		if r > math.MaxUint16 { // fpdf has 16 bits for a character
			return unicode.ReplacementChar
		}
		return r
	}, text))
}

func (c *pdfCanvas) DrawImage(area vg.Rectangle, pixels image.Image) {
	c.images++
	var file bytes.Buffer
	c.doc.SetError(png.Encode(&file, pixels))
	name, options := fmt.Sprint("image", c.images), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.doc.RegisterImageOptionsReader(name, options, &file)
	x, y := c.place(vg.Point{X: area.Min.X, Y: area.Max.Y})
	c.doc.ImageOptions(name, x, y, area.Size().X.Points(), area.Size().Y.Points(), false, options, 0, "")
}
