package checker_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/checker"
)

func ExampleVerify() {
	ctx := context.Background()
	seq := kayles.NewSequence(kayles.Kayles())
	if _, err := seq.Period(ctx, 0); err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := seq.WriteCertificate(ctx, &file); err != nil {
		log.Fatal(err)
	}
	tampered := bytes.Replace(file.Bytes(), []byte(`"period": 12`), []byte(`"period": 24`), 1)

	fmt.Println(checker.Verify(ctx, &file, checker.Options{}))
	_, err := checker.Verify(ctx, bytes.NewReader(tampered), checker.Options{})
	fmt.Println(err)
	// Output:
	// {0.77 71 12 0} <nil>
	// certificate refused: the period 24 is not the least: the values repeat after 12
}
