package sculpt

import "math"

// depthMap holds the nearest surface at each pixel of a view, whose middle is the origin.
type depthMap struct {
	view          view
	width, height int
	hits          []hit
}

type hit struct {
	part     *part // nil where there is nothing
	point    Vec
	nearness float64
}

func (m *Model) trace(v view, width, height int) *depthMap {
	d := &depthMap{v, width, height, make([]hit, width*height)}
	for i := range m.parts {
		d.add(&m.parts[i])
	}
	return d
}

// add sends a ray through each pixel that the part's bounding sphere covers.
func (d *depthMap) add(p *part) {
	center, radius := d.view.project(p.solid.center), p.solid.radius+0.1
	left, top := float64(d.width-1)/2, float64(d.height-1)/2
	for y := max(int(top+center.Y-radius), 0); y <= min(int(top+center.Y+radius), d.height-1); y++ {
		for x := max(int(left+center.X-radius), 0); x <= min(int(left+center.X+radius), d.width-1); x++ {
			ray := V(float64(x)-left, float64(y)-top, center.Z+radius)
			nearest := &d.hits[y*d.width+x]
			end := center.Z - radius
			if nearest.part != nil {
				end = max(end, nearest.nearness)
			}
			for ray.Z > end {
				point := d.view.unproject(ray)
				distance := p.solid.distance(point)
				if distance < 0.05 {
					*nearest = hit{p, point, ray.Z}
					break
				}
				ray.Z -= distance
			}
		}
	}
}

func (d *depthMap) at(x, y int) hit {
	if x < 0 || y < 0 || x >= d.width || y >= d.height {
		return hit{}
	}
	return d.hits[y*d.width+x]
}

// hides reports whether something lies between the view and a point.
func (d *depthMap) hides(point Vec) bool {
	p := d.view.project(point)
	h := d.at(int(math.Floor(p.X+float64(d.width)/2)), int(math.Floor(p.Y+float64(d.height)/2)))
	return h.part != nil && h.nearness > p.Z+1
}

// brightness returns how a surface is lit, from 0 to 1, with the view as the sun.
func (d *depthMap) brightness(point, normal Vec) float64 {
	direct := max(normal.dot(d.view.toward), 0)
	if d.hides(point.add(normal)) {
		direct *= 0.3
	}
	return 0.33 + 0.08*normal.Z + 0.44*direct
}

// crease returns 1 for a pixel that lies just behind the edge of another part, and otherwise 0.
func (d *depthMap) crease(x, y int) int {
	here := d.at(x, y)
	for _, beside := range [...]hit{d.at(x-1, y), d.at(x+1, y), d.at(x, y-1), d.at(x, y+1)} {
		if beside.part != nil && beside.part != here.part && beside.nearness > here.nearness+2.5 {
			return 1
		}
	}
	return 0
}
