// Speedset times the library on the games of docs/benchmarks.md, each in a process
// of its own, and checks every answer. Given ogsolve, it runs that beside ours.
//
//	go run ./internal/cmd/speedset [-threads N] [-runs N] [-ogs PATH] [-deep] [RULE...]
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/kernel"
)

var (
	threads = flag.Int("threads", 0, "cores to use; 0 for all")
	runs    = flag.Int("runs", 5, "runs of each job, of which the median is shown")
	ogs     = flag.String("ogs", "", "`path` of the ogsolve program, to run it once on each game")
	deep    = flag.Bool("deep", false, "time the deep runs instead")
	child   = flag.Int("child", -1, "do the job of this `index` and print its figures as JSON")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	jobs := speedSet
	if *deep {
		jobs = deepRuns
	}
	if *child >= 0 && *child < len(jobs) {
		result, err := jobs[*child].run(*threads)
		if err = cmp.Or(err, json.NewEncoder(os.Stdout).Encode(result)); err != nil {
			log.Fatal(err)
		}
		return
	}

	fmt.Printf("%s kernels, %d threads\n\n", kernel.Name(), budget.New(kayles.WithThreads(*threads)).Threads)
	fmt.Printf("%-6s %11s  %-19s %9s %10s %9s", "rule", "heaps", "answer", "seconds", "heaps/s", "peak MiB")
	if *ogs != "" {
		fmt.Printf(" %9s %7s", "ogs s", "ratio")
	}
	var logRatios, compared float64
	for index, job := range jobs {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), job.rule) {
			continue
		}
		r, err := medianRun(index, job)
		if err != nil {
			log.Fatalf("\n%s: %v", job.rule, err)
		}
		fmt.Printf("\n%-6s %11d  %-19s %9.3f %10.3g %9.0f", job.rule, r.Heaps, r.Answer, r.Seconds, float64(r.Heaps)/r.Seconds, float64(r.PeakBytes)/(1<<20))
		if *ogs != "" && job.ogsMethod != "" {
			seconds, err := timeOgs(job)
			if err != nil {
				log.Fatalf("\n%s: %v", *ogs, err)
			}
			fmt.Printf(" %9.2f %7.1f", seconds, seconds/r.Seconds)
			logRatios, compared = logRatios+math.Log(seconds/r.Seconds), compared+1
		}
	}
	fmt.Println()
	if compared > 0 {
		fmt.Printf("\ngeometric mean of the ratios: %.1f\n", math.Exp(logRatios/compared))
	}
}

// medianRun does a job several times, and returns the run of median length.
func medianRun(index int, job job) (result, error) {
	self, err := os.Executable()
	if err != nil {
		return result{}, err
	}
	results := make([]result, max(*runs, 1))
	for i := range results {
		cmd := exec.Command(self, fmt.Sprint("-child=", index), fmt.Sprint("-threads=", *threads), fmt.Sprint("-deep=", *deep))
		cmd.Stderr = os.Stderr
		output, err := cmd.Output()
		if err = cmp.Or(err, json.Unmarshal(output, &results[i])); err != nil {
			return result{}, err
		}
		if job.answer != "" && results[i].Answer != job.answer {
			return result{}, fmt.Errorf("the answer is %s, but should be %s", results[i].Answer, job.answer)
		}
	}
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return results[len(results)/2], nil
}

// timeOgs returns the time that ogsolve reports, which leaves out its search for a period.
func timeOgs(job job) (float64, error) {
	output, err := exec.Command(*ogs, job.rule, "-n", strconv.FormatInt(job.last, 10), "-m", job.ogsMethod).Output()
	if err != nil {
		return 0, err
	}
	match := regexp.MustCompile(`calculation time: (\S+)`).FindSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("no calculation time in its output %q", output)
	}
	elapsed, err := time.ParseDuration(string(match[1]))
	return elapsed.Seconds(), err
}
