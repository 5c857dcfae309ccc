-- The sprite benchmark in LÖVE, drawn the quickest usual way: one sheet and one SpriteBatch.
-- It takes the flags of examples/bunnymark. With -picture it prints its last frame as a PNG file, and no time.

local side = 16

-- position returns where a flag is on the command line, or nil.
local function position(flag)
	for i, word in ipairs(arg) do
		if word == flag then
			return i
		end
	end
end

local function number(flag)
	return tonumber(arg[position(flag) + 1])
end

local function loadBunnies(sheet, count)
	local quads = {}
	for i = 0, sheet:getWidth() / side - 1 do
		quads[i] = love.graphics.newQuad(i * side, 0, side, side, sheet)
	end
	local bunnies = {}
	for line in love.filesystem.lines("bunnies.txt") do
		if #bunnies == count then
			break
		end
		local words = line:gmatch("%S+")
		local function read()
			return tonumber(words())
		end
		table.insert(bunnies, { quad = quads[read()], x = read(), y = read(), angle = read(), dx = read(), dy = read(), spin = read() })
	end
	return bunnies
end

local function step(bunnies, width, height)
	for _, b in ipairs(bunnies) do
		b.x = b.x + b.dx
		b.y = b.y + b.dy
		b.angle = b.angle + b.spin
		if b.x < 0 or b.x > width then
			b.dx = -b.dx
		end
		if b.y < 0 or b.y > height then
			b.dy = -b.dy
		end
	end
end

local function draw(batch, bunnies)
	batch:clear()
	for _, b in ipairs(bunnies) do
		batch:add(b.quad, b.x, b.y, b.angle, 1, 1, side / 2, side / 2)
	end
	love.graphics.clear(24 / 255, 28 / 255, 44 / 255)
	love.graphics.draw(batch)
end

local function printPicture(picture)
	io.write(picture:encode("png"):getString())
end

-- This loop leaves out the millisecond that LÖVE's own sleeps in each frame.
function love.run()
	local count, frames = number("-n"), number("-frames")
	local sheet = love.graphics.newImage("bunnies.png")
	sheet:setFilter("nearest")
	local batch = love.graphics.newSpriteBatch(sheet, count, "stream")
	local bunnies = loadBunnies(sheet, count)

	local times = {}
	for frame = 1, frames do
		local start = love.timer.getTime()
		love.event.pump()
		step(bunnies, love.graphics.getDimensions())
		draw(batch, bunnies)
		if frame == frames and position("-picture") then
			love.graphics.captureScreenshot(printPicture)
		end
		love.graphics.present()
		times[frame] = love.timer.getTime() - start
	end
	if not position("-picture") then
		table.sort(times)
		print(string.format('{"median_ms": %f}', 1000 * times[math.floor(frames / 2) + 1]))
	end
	return function()
		return 0
	end
end
