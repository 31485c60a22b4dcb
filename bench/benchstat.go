// The report in Go's benchmark format, which benchstat reads.

package bench

import (
	"fmt"
	"io"
	"strings"

	"golang.org/x/perf/benchfmt"
)

const rateUnit = "bytecodes/s"

// WriteBenchstat writes a line for each run of each comparison that did not fail.
func (r *Report) WriteBenchstat(w io.Writer) error {
	records := []benchfmt.Record{&benchfmt.UnitMetadata{
		UnitMetadataKey: benchfmt.UnitMetadataKey{Unit: rateUnit, Key: "better"}, OrigUnit: rateUnit, Value: "higher",
	}}
	for _, c := range r.Comparisons {
		if c.Failure == "" {
			// HotSpot is first because benchstat takes the first column as its base.
			records = append(records, r.results(c, "hotspot", c.Peer)...)
			records = append(records, r.results(c, "lungo", c.Lungo)...)
			records = append(records, r.results(c, "gcc", c.GCC)...)
		}
	}
	writer := benchfmt.NewWriter(w)
	for _, record := range records {
		if err := writer.Write(record); err != nil {
			return err
		}
	}
	return nil
}

func (r *Report) results(c *Comparison, vm string, side Side) []benchfmt.Record {
	name := fmt.Sprintf("%s%s/name=%s/tier=%s", strings.ToUpper(string(c.Measure[:1])), c.Measure[1:], c.Name, c.Tier)
	if c.Kind != "" {
		name += "/kind=" + string(c.Kind)
	}
	if c.Scale != 0 {
		name += "/scale=" + c.Scale.String()
	}
	if c.Elements != 0 {
		name += fmt.Sprint("/elements=", c.Elements)
	}
	if c.LargeData {
		name += "/data=" + LargeData
	}
	var records []benchfmt.Record
	for _, sample := range side.Samples {
		values := []benchfmt.Value{
			{Value: float64(sample.Wall), Unit: "ns/op"},
			{Value: float64(sample.PeakRSS), Unit: "peak-RSS-bytes"},
		}
		switch c.Measure {
		case Steady, Intrinsics:
			values = []benchfmt.Value{{Value: sample.Call, Unit: "ns/op"}}
		case CompileSpeed:
			values = []benchfmt.Value{{Value: sample.CompileRate, Unit: rateUnit}}
		}
		records = append(records, &benchfmt.Result{
			Config: []benchfmt.Config{{Key: "goarch", Value: []byte(r.Arch), File: true}},
			Name:   benchfmt.Name(name + "/vm=" + vm), Iters: 1, Values: values,
		})
	}
	return records
}
