// The viewer of an exported page. export/web_page.cpp writes its data, in the scene's own space.
'use strict';
(() => {
    const HOME_FOV = 28;
    const byId = id => document.getElementById(id);
    const data = JSON.parse(byId('data').textContent);
    const vector = numbers => new THREE.Vector3(...numbers);
    const unpack = (text, Type) => new Type(Uint8Array.from(atob(text), letter => letter.charCodeAt(0)).buffer);

    // Users' text only ever becomes text nodes.
    for (const id of ['title', 'caption', 'credit']) {
        byId(id).textContent = data[id];
    }
    if (data.background) {
        const {r, g, b} = new THREE.Color(data.background);
        document.body.style.background = data.background;
        document.body.classList.toggle('dark', 0.3 * r + 0.59 * g + 0.11 * b < 0.45);
    }

    const canvas = document.querySelector('canvas');
    const options = {alpha: true, antialias: true};
    const context = canvas.getContext('webgl2', options) || canvas.getContext('webgl', options);
    if (!context) {
        return;
    }
    byId('failure').remove();
    const renderer = new THREE.WebGLRenderer({canvas, context, alpha: true});
    const scene = new THREE.Scene();
    const camera = new THREE.PerspectiveCamera();
    const controls = new THREE.OrbitControls(camera, canvas);
    controls.screenSpacePanning = true;

    // The ground's lowest point is at y = 0 here, so that the slider is a scale.
    const low = vector(data.mesh.low);
    const sides = vector(data.mesh.high).sub(low);
    const size = Math.max(sides.x, sides.z);
    const packed = unpack(data.mesh.points, Uint16Array);
    const rim = unpack(data.mesh.rim, Uint32Array);
    const pointAt = index => new THREE.Vector3().fromArray(packed, 3 * index).divideScalar(65535).multiply(sides);
    let stretch = 1;
    const stretched = point => point.clone().setY(point.y * stretch);
    const placed = numbers => stretched(vector(numbers).sub(low));

    function makeGround() {
        const geometry = new THREE.BufferGeometry();
        const uv = new Float32Array(packed.length / 3 * 2).map((_, i) => packed[3 * (i >> 1) + 2 * (i & 1)] / 65535);
        geometry.setAttribute('position', new THREE.BufferAttribute(Float32Array.from(packed, (value, i) => value / 65535 * sides.getComponent(i % 3)), 3));
        geometry.setAttribute('uv', new THREE.BufferAttribute(uv, 2));
        geometry.setIndex(new THREE.BufferAttribute(unpack(data.mesh.corners, Uint32Array), 1));
        const map = new THREE.TextureLoader().load('data:image/jpeg;base64,' + data.texture, () => {
            draw();
            document.body.classList.add('ready');
        });
        map.flipY = false;
        map.anisotropy = renderer.capabilities.getMaxAnisotropy();
        return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({map, side: THREE.DoubleSide}));
    }

    // From the rim down to the base, lighter where they face the sun.
    function wallGeometry() {
        const paint = data.background ? [0.86, 0.82, 0.76] : [0.52, 0.46, 0.42];
        const positions = [];
        const colours = [];
        for (let i = 0; data.base !== null && i < rim.length; i += 2) {
            const [from, to] = [rim[i], rim[i + 1]].map(index => stretched(pointAt(index)));
            const [underFrom, underTo] = [from, to].map(point => point.clone().setY(-data.base));
            const outward = new THREE.Vector3(from.z - to.z, 0, to.x - from.x).normalize();
            const light = 0.8 + 0.16 * outward.dot(vector(data.sun)) + 0.08 * outward.z;
            for (const corner of outward.lengthSq() > 0 ? [to, from, underFrom, to, underFrom, underTo] : []) {
                positions.push(corner.x, corner.y, corner.z);
                colours.push(...paint.map(part => part * light));
            }
        }
        const geometry = new THREE.BufferGeometry();
        geometry.setAttribute('position', new THREE.Float32BufferAttribute(positions, 3));
        geometry.setAttribute('color', new THREE.Float32BufferAttribute(colours, 3));
        return geometry;
    }

    const ground = makeGround();
    const walls = new THREE.Mesh(wallGeometry(), new THREE.MeshBasicMaterial({vertexColors: THREE.VertexColors, side: THREE.DoubleSide}));
    scene.add(ground, walls);

    const labels = data.labels.map(label => {
        const element = byId('labels').appendChild(document.createElement('div'));
        element.className = 'label';
        element.dir = 'auto';
        element.textContent = label.text;
        return {element, at: label.at, width: element.offsetWidth, height: element.offsetHeight};
    });

    // An earlier label keeps its place, and one that would cover it is hidden.
    function placeLabels() {
        const taken = [];
        for (const {element, at, width, height} of labels) {
            const point = placed(at).project(camera);
            const left = (point.x + 1) / 2 * innerWidth - width / 2;
            const top = (1 - point.y) / 2 * innerHeight - height;
            const covers = other => left < other.left + other.width && other.left < left + width && Math.abs(top - other.top) < height - 12;
            const shows = Math.max(Math.abs(point.x), Math.abs(point.y), Math.abs(point.z)) < 1 && !taken.some(covers);
            element.style.visibility = shows ? 'visible' : 'hidden';
            element.style.transform = 'translate(' + left + 'px,' + top + 'px)';
            if (shows) {
                taken.push({left, top, width});
            }
        }
    }

    function draw() {
        const distance = camera.position.distanceTo(controls.target);
        camera.near = distance / 100;
        camera.far = distance + 4 * Math.max(size, sides.y * stretch);
        camera.updateProjectionMatrix();
        renderer.render(scene, camera);
        placeLabels();
    }

    // Looking north, as near as shows all of it between the title and the controls.
    function fitted(pitch) {
        const back = new THREE.Vector3().setFromSphericalCoords(1, THREE.Math.degToRad(90.01 + pitch), 0);
        const up = new THREE.Vector3(0, back.z, -back.y);
        const target = stretched(sides.clone().multiplyScalar(0.5)).multiply(new THREE.Vector3(1, 0.4, 1));
        const tangent = Math.tan(THREE.Math.degToRad(HOME_FOV / 2));
        const room = Math.max(1 - 2 * document.querySelector('footer').offsetHeight / innerHeight, 0.5);
        let distance = 0;
        for (let index = 0; index < packed.length / 3; ++index) {
            const offset = stretched(pointAt(index)).sub(target);
            const reach = Math.max(Math.abs(offset.x) / (0.94 * camera.aspect), Math.abs(offset.dot(up)) / (0.94 * room));
            distance = Math.max(distance, offset.dot(back) + reach / tangent);
        }
        return {eye: target.clone().addScaledVector(back, distance), target, fov: HOME_FOV};
    }

    let shown = data.start; // Until the camera is moved.
    let flight = 0;
    function goTo(view, seconds) {
        shown = view;
        const to = view.eye ? {eye: placed(view.eye), target: placed(view.target), fov: view.fov} : fitted(view.pitch);
        const from = {eye: camera.position.clone(), target: controls.target.clone(), fov: camera.fov};
        const start = performance.now();
        const step = () => {
            const part = seconds > 0 ? THREE.Math.smoothstep(performance.now() - start, 0, 1000 * seconds) : 1;
            camera.position.lerpVectors(from.eye, to.eye, part);
            controls.target.lerpVectors(from.target, to.target, part);
            camera.fov = THREE.Math.lerp(from.fov, to.fov, part);
            controls.update();
            draw();
            flight = part < 1 ? requestAnimationFrame(step) : 0;
        };
        cancelAnimationFrame(flight);
        step();
    }

    for (const view of data.views) {
        const button = byId('views').appendChild(document.createElement('button'));
        button.textContent = view.name;
        button.onclick = () => goTo(view, matchMedia('(prefers-reduced-motion: reduce)').matches ? 0 : 0.9);
    }
    const showFactor = () => byId('factor').textContent = Number((stretch * data.exaggeration).toPrecision(2)) + '×';
    byId('height').oninput = event => {
        const before = stretch;
        stretch = ground.scale.y = 2 ** event.target.valueAsNumber;
        const rise = controls.target.y * (stretch / before - 1);
        controls.target.y += rise;
        camera.position.y += rise;
        walls.geometry.dispose();
        walls.geometry = wallGeometry();
        showFactor();
        draw();
    };
    controls.addEventListener('start', () => {
        shown = null;
        cancelAnimationFrame(flight);
    });
    controls.addEventListener('change', () => flight || draw());

    window.onresize = () => {
        renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
        renderer.setSize(innerWidth, innerHeight, false);
        camera.aspect = innerWidth / innerHeight;
        return shown ? goTo(shown, 0) : draw();
    };
    showFactor();
    window.onresize();
})();
