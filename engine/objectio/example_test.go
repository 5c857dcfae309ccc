package objectio_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/geom"
)

type Mode uint8

func (Mode) EnumNames() []string { return []string{"steady", "flicker"} }

func Example() {
	type Lamp struct {
		Mode   Mode
		Offset geom.Vec
		Tint   color.NRGBA
		Power  float32 `obj:"watts,min=0,max=100"`
	}
	types := objectio.NewRegistry()
	lamp := Lamp{Power: 40}
	if _, err := types.Unmarshal(objectio.JSON, []byte(`{"mode": "flicker", "offset": [2, -8], "tint": "#f80"}`), &lamp); err != nil {
		log.Fatal(err)
	}
	for _, format := range []objectio.Format{objectio.JSON, objectio.XML} {
		text, err := types.Marshal(format, lamp)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(string(text))
	}
	// Output:
	// {
	//   "Mode": "flicker",
	//   "Offset": {"X": 2, "Y": -8},
	//   "Tint": "#ff8800",
	//   "watts": 40
	// }
	// <?xml version="1.0" encoding="UTF-8"?>
	// <object>
	//   <Mode>flicker</Mode>
	//   <Offset>
	//     <X>2</X>
	//     <Y>-8</Y>
	//   </Offset>
	//   <Tint>#ff8800</Tint>
	//   <watts>40</watts>
	// </object>
}

// Route saves its points without exposing them to an editor.
type Route struct {
	Loop   bool
	points []geom.Vec
}

func (r *Route) OnSave(e *objectio.Encoder, n *objectio.Node) error {
	return e.Encode(n.Add("points"), &r.points)
}

func (r *Route) OnLoad(d *objectio.Decoder, n *objectio.Node) error {
	return d.Decode(n.Child("points"), &r.points)
}

func ExampleSaver() {
	types := objectio.NewRegistry()
	var route Route
	warnings, err := types.Unmarshal(objectio.JSON, []byte(`{"points": [[1, 2]], "lop": true}`), &route)
	fmt.Println(warnings, err)
	text, _ := types.Marshal(objectio.JSON, route)
	fmt.Print(string(text))
	// Output:
	// [line 1: lop: unknown field "lop"; objectio_test.Route has Loop; did you mean "Loop"?] <nil>
	// {
	//   "Loop": false,
	//   "points": [{"X": 1, "Y": 2}]
	// }
}

func ExampleType() {
	type Engine struct {
		Thrust float32 `obj:",min=0,max=50"`
		Serial int     `obj:",readonly"`
	}
	for _, f := range objectio.TypeFor[Engine](objectio.NewRegistry()).Fields {
		fmt.Println(f.Name, f.Type.Kind == objectio.KindFloat, f.Max, f.ReadOnly)
	}
	// Output:
	// Thrust true 50 false
	// Serial false +Inf true
}
