"""Makes skin.glb, still.glb, morph.glb and keys.glb, and the goldens of the cases that draw them.

From the repository's root, with Debian's blender and python3-numpy:
    blender --background --factory-startup --python cases/model/_assets/blender-poses.py

Blender draws its own scene, not the export: unlit, with one ray through the centre of each pixel.
"""
import math

import bpy
from mathutils import Matrix, Vector

FRAMES = (7, 19, 40)  # between keys, and past the last
COLORS = [(230, 60, 50), (250, 200, 40), (50, 170, 90), (60, 110, 230), (240, 240, 240)]


def start():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.render.fps = 24
    scene.render.resolution_x, scene.render.resolution_y = 160, 120
    scene.render.dither_intensity = 0
    scene.render.image_settings.compression = 100
    scene.view_settings.view_transform = "Raw"
    scene.cycles.samples = 1
    scene.cycles.filter_width = 0.01
    scene.cycles.use_denoising = False
    scene.frame_start, scene.frame_end = 0, 36
    for color in COLORS:
        material = bpy.data.materials.new("paint")
        material.use_nodes = True
        tree = material.node_tree
        tree.nodes.remove(tree.nodes["Principled BSDF"])
        rgb = tree.nodes.new("ShaderNodeRGB")
        rgb.outputs[0].default_value = [c / 255 for c in color] + [1]
        tree.links.new(rgb.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    scene.camera = add("Camera", bpy.data.cameras.new("Camera"))
    scene.camera.location = (1.1, -9, 2.3)
    scene.camera.rotation_euler = (1.35, 0, 0.12)


def add(name, data):
    item = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(item)
    return item


def tube(name, rings, radius, height):
    """Five sides, open at the ends, in a pattern of all the colours."""
    points = [(radius * math.cos(k * math.tau / 5), radius * math.sin(k * math.tau / 5), height * ring / rings)
              for ring in range(rings + 1) for k in range(5)]
    faces = []
    for a in range(5 * rings):
        b = a - a % 5 + (a + 1) % 5
        faces += [(a, b, b + 5), (a, b + 5, a + 5)]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    for material in bpy.data.materials:
        mesh.materials.append(material)
    for face in mesh.polygons:
        face.material_index = (face.index // 2 + 2 * (face.index // 10)) % 5
    return add(name, mesh)


def key(owner, path, values, interpolation="LINEAR"):
    for frame, value in values.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)
    for curve in owner.id_data.animation_data.action.fcurves:
        if curve.data_path == owner.path_from_id(path):
            for point in curve.keyframe_points:
                point.interpolation = interpolation


def finish(name, sampled, frames=FRAMES):
    scene = bpy.context.scene
    scene.frame_set(0)
    bpy.ops.export_scene.gltf(filepath=f"cases/model/_assets/{name}.glb", export_cameras=True, export_normals=False,
                              export_all_influences=True, export_force_sampling=sampled)
    for frame in frames:
        scene.frame_set(frame)
        bpy.ops.render.render()
        bpy.data.images["Render Result"].save_render(f"golden/model/blender-{name}@{frame}.png")


def add_shape(item, name, move):
    if not item.data.shape_keys:
        item.shape_key_add(name="Basis")
    shape = item.shape_key_add(name=name, from_mix=False)
    shape.slider_min = -1
    for point in shape.data:
        point.co = move(point.co.copy())
    return shape


def rigged_arm():
    """Six bones, all of which pull on each vertex, in a turned and scaled rig."""
    rig = add("Rig", bpy.data.armatures.new("Rig"))
    rig.location, rig.rotation_euler, rig.scale = (-0.6, 0, -1.4), (0, 0.3, 0.4), (1.2, 1.2, 1.2)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    parent = None
    for i in range(6):
        bone = rig.data.edit_bones.new(f"bone{i}")
        bone.head, bone.tail, bone.parent, bone.roll = (0, 0, i / 2), (0, 0, (i + 1) / 2), parent, i / 5
        parent = bone
    bpy.ops.object.mode_set(mode="OBJECT")
    arm = tube("Arm", 6, 0.4, 3)
    arm.parent = rig
    arm.modifiers.new("Rig", "ARMATURE").object = rig
    for i in range(6):
        group = arm.vertex_groups.new(name=f"bone{i}")
        for vertex in arm.data.vertices:
            group.add([vertex.index], 1 / (1 + 2 * abs(vertex.co.z - i / 2)), "REPLACE")
    return rig, arm


def skin():
    """Every bone moves, and a morph comes before them."""
    start()
    rig, arm = rigged_arm()
    add_shape(arm, "Swell", lambda p: Vector((p.x * (1 + p.z), p.y * (1 + p.z), p.z))).value = 0.3
    for i, bone in enumerate(rig.pose.bones):
        bone.rotation_mode = "XYZ"
        key(bone, "rotation_euler", {0: (0, 0, 0), 12: (0.1 * i, 0.2, -0.3), 36: (-0.2, 0, 0.25)})
    key(rig.pose.bones[2], "location", {0: (0, 0, 0), 36: (0.4, 0.2, 0)})
    key(rig.pose.bones[5], "scale", {0: (1, 1, 1), 36: (2, 1, 0.5)})
    finish("skin", sampled=True)


def still():
    """No animation and no pose, with the mesh to one side of its rig."""
    start()
    _, arm = rigged_arm()
    arm.location = (1, 0, 0)
    bpy.context.scene.camera.data.clip_start = 5  # or two faces at the outline get one depth
    finish("still", sampled=False, frames=(0,))


def morph():
    """Three animated targets, one of which goes below zero, and a mesh whose weight stands still."""
    start()
    vase = tube("Vase", 4, 0.5, 3)
    vase.location = (-1.2, 0, -1.2)
    belly = add_shape(vase, "Belly", lambda p: Matrix.Diagonal((1 + math.sin(p.z),) * 2 + (1,)) @ p)
    lean = add_shape(vase, "Lean", lambda p: p + Vector((p.z * p.z / 8, 0, 0)))
    twist = add_shape(vase, "Twist", lambda p: Matrix.Rotation(p.z / 2, 3, "Z") @ p)
    key(belly, "value", {0: 0, 12: 1, 36: 0.2})
    key(lean, "value", {0: 0.5, 12: -0.8, 36: 1})
    key(twist, "value", {0: 0, 12: 0.3, 36: 1})
    still = tube("Still", 1, 0.4, 2)
    still.location = (2, 0, -1)
    add_shape(still, "Flare", lambda p: Vector((p.x * (1 + p.z), p.y, p.z))).value = 0.6
    finish("morph", sampled=False)


def keys():
    """Each interpolation, with few keys, on nodes and on the camera. Each object has an animation of its own."""
    start()
    stepper, turner, glider, rider = (tube(name, 1, 0.35, 1.1) for name in ("Step", "Turn", "Glide", "Ride"))
    key(stepper, "location", {0: (-2.5, 0, -1.5), 12: (-2.3, 0, 0), 36: (-2, 0, 1)}, "CONSTANT")
    # A steady turn about one axis is a slerp. Blender's own quaternion curves are not.
    key(turner, "rotation_euler", {0: (0, 0, 0), 24: (0, 2.8, 0), 36: (0, 5, 0)})
    key(turner, "scale", {0: (1, 1, 1), 36: (1.6, 1, 0.7)})
    rider.parent, rider.location = turner, (0, 0, 1.3)
    key(glider, "location", {0: (2.6, 0, -1.8), 12: (2, 0, -0.6), 36: (1, 1, 1.2)}, "BEZIER")
    for curve in glider.animation_data.action.fcurves:
        curve.update()
    key(bpy.context.scene.camera, "location", {0: (1.1, -9, 2.3), 36: (0.6, -10, 2.5)})
    finish("keys", sampled=False)


skin()
still()
morph()
keys()
