/* All-pairs N-body with XMP/GPU: the bodies are spread over the nodes, and each node's over its device and its cores.
 *     [GPU_SHARE=0.9] nbody [BODIES [STEPS]]      With -DAUTO_SHARE the runtime finds the share. */
#include "../common/nbody_problem.h"
#include "sharing.h"

#pragma xmp nodes p[*]
#pragma xmp gpunodes g[1] on p

static double advance(Bodies *bodies, int steps) {
    int n = bodies->count;
    double *all_mass = bodies->mass;
    double *all_x = bodies->position[0], *all_y = bodies->position[1], *all_z = bodies->position[2];
    double *all_vx = bodies->velocity[0], *all_vy = bodies->velocity[1], *all_vz = bodies->velocity[2];
    double mass[n], x[n], y[n], z[n], vx[n], vy[n], vz[n];
#pragma xmp template t[n]
#pragma xmp distribute t[block] onto p
#pragma xmp gpudata t(SHARE)
#pragma xmp align[i] with t[i] ::mass, x, y, z, vx, vy, vz
#pragma xmp shadow[*] ::mass, x, y, z

#pragma xmp gmove
    mass[:] = all_mass [0:n];
#pragma xmp gmove
    x[:] = all_x [0:n];
#pragma xmp gmove
    y[:] = all_y [0:n];
#pragma xmp gmove
    z[:] = all_z [0:n];
#pragma xmp gmove
    vx[:] = all_vx [0:n];
#pragma xmp gmove
    vy[:] = all_vy [0:n];
#pragma xmp gmove
    vz[:] = all_vz [0:n];
#pragma xmp reflect(mass, x, y, z)

#pragma xmp barrier
    double start = wall_seconds();
    for (int step = 0; step < steps; step++) {
#pragma xmp loop on t[i]
        for (int i = 0; i < n; i++) {
            double ax = 0, ay = 0, az = 0;
            for (int j = 0; j < n; j++) {
                double dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
                double inverse = 1.0 / sqrt(NBODY_SOFTENING + dx * dx + dy * dy + dz * dz);
                double strength = mass[j] * inverse * inverse * inverse;
                ax += strength * dx;
                ay += strength * dy;
                az += strength * dz;
            }
            vx[i] += NBODY_TIME_STEP * ax;
            vy[i] += NBODY_TIME_STEP * ay;
            vz[i] += NBODY_TIME_STEP * az;
        }
#pragma xmp loop on t[i]
        for (int i = 0; i < n; i++) {
            x[i] += NBODY_TIME_STEP * vx[i];
            y[i] += NBODY_TIME_STEP * vy[i];
            z[i] += NBODY_TIME_STEP * vz[i];
        }
#pragma xmp reflect(x, y, z)
    }
#pragma xmp barrier
    double seconds = wall_seconds() - start;

#pragma xmp gmove
    all_x [0:n] = x[:];
#pragma xmp gmove
    all_y [0:n] = y[:];
#pragma xmp gmove
    all_z [0:n] = z[:];
#pragma xmp gmove
    all_vx [0:n] = vx[:];
#pragma xmp gmove
    all_vy [0:n] = vy[:];
#pragma xmp gmove
    all_vz [0:n] = vz[:];
    report_share(xmp_desc_of(t));
    return seconds;
}

int main(int argc, char **argv) {
    read_share();
    return nbody_main(argc, argv, advance);
}
