package particle

import (
	"image"
	"slices"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// painter turns particles into sprites. It changes nothing, so it can draw once for each view.
type painter struct {
	world *ecs.World
	rt    runtime.IRuntime
	// sprites is the world's sprite system, or nil.
	sprites *sprite.System
	alpha   float32

	pools Renderer
	looks [batch]runtime.Look
	at    [batch]geom.Transform

	// square is the picture of a particle that has none.
	square runtime.SpriteID
	warned map[Traits]bool

	// charts holds those of the latest few appearances in this draw, and charted counts all that have been made in it.
	charts  [8]chart
	charted int
}

// chart holds how the particles of one appearance look at each stage of a life, as far as that has been needed.
type chart struct {
	appearance
	stages [tintSteps]stage
	// Bit n of known says that stage n has been worked out.
	known uint64
	// reach is a distance from its position beyond which a particle of scale 1 is not drawn.
	reach float32
}

// appearance is the part of a cloud's traits that decides its chart.
type appearance struct {
	sprite runtime.SpriteID
	sheet  assets.ID[assets.Sheet]
	color  ColorCurve
	size   SizeCurve
	tag    string
}

type stage struct {
	sprite runtime.SpriteID
	tint   runtime.Tint
	// size is that at the start of the stage, and growth is added to it by the end.
	size, growth float32
}

// begin starts a draw. It forgets the charts, as a sheet may have been reloaded.
func (p *painter) begin(alpha float32) {
	p.alpha = alpha
	p.charted = 0
}

func (p *painter) chartOf(traits *Traits) *chart {
	wanted := appearance{traits.Sprite, traits.Sheet, traits.Color, traits.Size, traits.Tag}
	for i := range min(p.charted, len(p.charts)) {
		if p.charts[i].appearance == wanted {
			return &p.charts[i]
		}
	}
	c := &p.charts[p.charted%len(p.charts)]
	p.charted++
	c.appearance = wanted
	c.known = 0
	size := p.rt.SpriteBounds(p.pictureAt(traits, 0)).Size()
	c.reach = (size.X + size.Y) * traits.Size.largest()
	return c
}

// area returns a part of the world that holds all that a cloud draws.
func (p *painter) area(c *cloud) geom.Rect {
	// interpolation allows for a particle being drawn up to a tick behind its position.
	const interpolation = 64
	area := c.Bounds.Grow(p.chartOf(&c.Traits).reach*c.MaxScale + interpolation)
	if c.Traits.Local {
		return p.ownerShown(c).Matrix().ApplyRect(area)
	}
	return area
}

func (p *painter) drawCloud(c *cloud) {
	chart := p.chartOf(&c.Traits)
	for specks := range slices.Chunk(c.Specks, batch) {
		p.prepare(specks, &c.Traits, chart)
		if c.Traits.Local {
			follow(p.at[:len(specks)], p.ownerShown(c))
		}
		p.rt.DrawSprites(p.looks[:len(specks)], p.at[:len(specks)])
	}
}

// ownerShown returns where a cloud's entity is drawn.
func (p *painter) ownerShown(c *cloud) geom.Transform {
	if p.sprites != nil && ecs.Has[sprite.Sprite](p.world, c.Owner) {
		if shown, ok := p.sprites.Shown(c.Owner, p.alpha); ok {
			return shown
		}
	}
	shown := c.Before.Lerp(c.At, p.alpha)
	shown.Scale = c.At.Scale // Half-way through turning to face the other way, it would be flat.
	return shown
}

// prepare fills the buffers with a batch of particles.
func (p *painter) prepare(specks []speck, traits *Traits, chart *chart) {
	looks, transforms := p.looks[:len(specks)], p.at[:len(specks)]
	for i := range specks {
		s := &specks[i]
		// behind is how far before the latest tick it is drawn. A new one has no earlier place.
		behind := 1 - p.alpha
		if s.Age == 0 {
			behind = 0
		}
		age := float32(s.Age) - behind
		progress := age * tintSteps / float32(max(int(s.Life), int(s.Age)+1))
		step := int(progress) & (tintSteps - 1)
		if chart.known>>step&1 == 0 {
			chart.known |= 1 << step
			chart.stages[step] = p.stageAt(step, traits)
		}
		stage := &chart.stages[step]
		looks[i].Sprite = stage.sprite
		looks[i].Tint = stage.tint
		looks[i].Centered = true
		at := &transforms[i]
		at.Position = s.Position.Sub(s.Velocity.Scale(behind))
		scale := s.Scale * (stage.size + stage.growth*(progress-float32(step)))
		at.Scale = geom.V(scale, scale)
		at.Rotation = s.Rotation + s.Spin*age
	}
	for i := 0; traits.Align && i < len(specks); i++ {
		transforms[i].Rotation += specks[i].Velocity.Angle()
	}
}

func (p *painter) stageAt(step int, traits *Traits) stage {
	start := float32(step)
	size := traits.Size.At(start / tintSteps)
	return stage{
		sprite: p.pictureAt(traits, (start+0.5)/tintSteps),
		tint:   traits.Color.At(start / (tintSteps - 1)).Tint(),
		size:   size,
		growth: traits.Size.At((start+1)/tintSteps) - size,
	}
}

// follow takes particles from their entity's coordinates to the world's.
func follow(transforms []geom.Transform, owner geom.Transform) {
	matrix := owner.Matrix()
	turn := float32(1)
	if (owner.Scale.X < 0) != (owner.Scale.Y < 0) {
		turn = -1
	}
	for i := range transforms {
		at := &transforms[i]
		at.Position = matrix.Apply(at.Position)
		at.Scale = at.Scale.Mul(owner.Scale)
		at.Rotation = owner.Rotation + turn*at.Rotation
	}
}

// pictureAt returns the sprite of a particle when a fraction of its life is spent.
func (p *painter) pictureAt(traits *Traits, spent float32) runtime.SpriteID {
	if traits.Sheet != 0 {
		if sprite, ok := p.frameAt(traits, spent); ok {
			return sprite
		}
	}
	if traits.Sprite != 0 {
		return traits.Sprite
	}
	return p.whiteSquare()
}

func (p *painter) frameAt(traits *Traits, spent float32) (runtime.SpriteID, bool) {
	manager := p.rt.Assets()
	sheet, loaded := assets.Get(manager, traits.Sheet)
	if !loaded {
		return 0, false
	}
	tag := sheet.Tag(traits.Tag)
	if tag == nil {
		if key := (Traits{Sheet: traits.Sheet, Tag: traits.Tag}); !p.warned[key] {
			p.warned[key] = true
			manager.Warn(traits.checkTag(manager))
		}
		return 0, false
	}
	frame, _ := tag.At(time.Duration(float64(spent) * float64(tag.Cycle())))
	return sheet.Sprites[frame], true
}

func (p *painter) whiteSquare() runtime.SpriteID {
	manager := p.rt.Assets()
	if _, loaded := assets.Get(manager, p.square); loaded {
		return p.square
	}
	white := &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	texture, err := assets.Store(manager, "", assets.NewTexture(white), assets.Reuse)
	if err == nil {
		p.square, err = assets.Store(manager, "", &assets.Sprite{Texture: texture}, assets.Reuse)
	}
	manager.Warn(err)
	return p.square
}
