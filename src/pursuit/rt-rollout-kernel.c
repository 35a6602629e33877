/* Rollouts, one in each lane. A batch of them advances in step, a phase at a time over all its
 * vectors, so that the processor always has independent work. As captures end rollouts, the
 * remaining ones are packed into fewer vectors. */
#include "rt-wide-network.h"
#include "rt-wide-prey.h"

#define MAX_PACKS (RT_BATCH_SIZE / RT_LANES)

/* Repacking waits this many ticks, in which many of the rollouts that it would move end anyway. */
#define REPACK_TICKS 4
#define CANCEL_TICKS 256

typedef struct {
    RtWideInt x;
    RtWideInt y;
} WideGrains;

/* One vector of rollouts. */
typedef struct {
    RtWideInt members;
    RtWideInt stream;
    WideGrains prey_move;
    WideGrains away[RT_PURSUIT_MAX_PREDATORS]; /* from each predator to the prey */
    RtWidePoint headings[RT_PURSUIT_MAX_PREDATORS];
    guint live;    /* a bit for each lane */
    RtWide rows[]; /* the varied predators' networks, then the prey's delayed moves */
} Pack;

G_STATIC_ASSERT(sizeof(Pack) <= RT_STATE_ROWS * sizeof(RtWide));
G_STATIC_ASSERT(RT_MEMBER_PADDING % RT_LANES == 0);

typedef struct {
    const RtRollouts *rollouts;
    guint n_predators;
    guint n_hidden;
    guint varied;
    RtWide *shared_rows;
    guint first_row[RT_PURSUIT_MAX_PREDATORS]; /* in a pack if varied, else in the shared rows */
    guint first_delay_row;
    guint n_rows;
    char *pack_memory;
    Pack *packs[MAX_PACKS];
    guint n_packs;
    float start_distance;
} Batch;

RT_INLINE RtWidePoint to_point(WideGrains grains)
{
    return (RtWidePoint){rt_wide_from_int(grains.x), rt_wide_from_int(grains.y)};
}

RT_INLINE WideGrains to_grains(RtWidePoint point)
{
    return (WideGrains){rt_wide_to_int(point.x), rt_wide_to_int(point.y)};
}

RT_INLINE RtGrains get_first_lane(WideGrains grains)
{
    return (RtGrains){rt_wide_int_first(grains.x), rt_wide_int_first(grains.y)};
}

static void place(Pack *pack, const RtSituation *situation, guint n_predators)
{
    pack->prey_move =
        (WideGrains){rt_wide_int(situation->prey_move.x), rt_wide_int(situation->prey_move.y)};
    for (guint i = 0; i < n_predators; i++)
        pack->away[i] = (WideGrains){rt_wide_int(situation->prey.x - situation->predators[i].x),
                                     rt_wide_int(situation->prey.y - situation->predators[i].y)};
}

/* In arena units. */
RT_INLINE RtWide sum_distances(const Pack *pack, const RtPursuitWorld *world)
{
    RtWide sum = rt_wide(0);

    for (guint i = 0; i < world->n_predators; i++)
        sum = sum + rt_wide_sqrt(rt_wide_point_get_square(to_point(pack->away[i])));
    return sum * rt_wide(world->grain);
}

/* Lays out the scratch, and loads the networks that all lanes share: for the predators that
 * @rollouts varies and @varied does not, those of @member. */
static void begin_batch(Batch *batch, const RtRollouts *rollouts, RtScratch *scratch, guint varied,
                        guint member)
{
    const RtPursuitWorld *world = rollouts->world;
    guint network_rows = RT_NETWORK_ROWS(world->n_hidden);
    guint n_shared = 0;
    guint n_own = 0;

    batch->rollouts = rollouts;
    batch->n_predators = world->n_predators;
    batch->n_hidden = world->n_hidden;
    batch->varied = varied;
    batch->shared_rows = (RtWide *)scratch;
    for (guint i = 0; i < world->n_predators; i++) {
        RtNetworks networks = rollouts->team[i];

        if (varied >> i & 1) {
            batch->first_row[i] = network_rows * n_own++;
            continue;
        }
        if (rollouts->varied >> i & 1)
            networks.weights += member;
        batch->first_row[i] = network_rows * n_shared++;
        rt_wide_network_load(batch->shared_rows + batch->first_row[i], world, networks, FALSE);
    }
    batch->first_delay_row = network_rows * n_own;
    batch->n_rows =
        batch->first_delay_row + (rollouts->prey->delay > 0 ? 2 * (rollouts->prey->delay + 1) : 0);
    batch->pack_memory = (char *)(batch->shared_rows + network_rows * n_shared);
    batch->n_packs = 0;
}

/* Starts the games from @first on in the lanes that @live marks. */
static void add_pack(Batch *batch, guint first, guint live)
{
    const RtRollouts *rollouts = batch->rollouts;
    gsize size = sizeof(Pack) + batch->n_rows * sizeof(RtWide);
    Pack *pack = (Pack *)(batch->pack_memory + batch->n_packs * size);

    pack->live = live;
    pack->members = rt_wide_count_from(first);
    pack->stream = rt_wide_draw(rollouts->noise, first);
    place(pack, rollouts->start, batch->n_predators);
    for (guint i = 0; i < batch->n_predators; i++) {
        if (batch->varied >> i & 1) {
            RtNetworks networks = {rollouts->team[i].weights + first, rollouts->team[i].stride};

            rt_wide_network_load(pack->rows + batch->first_row[i], rollouts->world, networks, TRUE);
        }
    }
    if (batch->n_packs == 0)
        batch->start_distance = rt_wide_first(sum_distances(pack, rollouts->world));
    batch->packs[batch->n_packs++] = pack;
}

/* Queues @move and gives the one decided @delay ticks ago, or else the first. */
static RtWidePoint delay_move(RtWide *queue, guint delay, guint elapsed, RtWidePoint move)
{
    guint newest = elapsed % (delay + 1);
    guint due = elapsed < delay ? 0 : (elapsed - delay) % (delay + 1);

    queue[2 * newest] = move.x;
    queue[2 * newest + 1] = move.y;
    return (RtWidePoint){queue[2 * due], queue[2 * due + 1]};
}

RT_INLINE void decide_prey(Pack *pack, const RtPreyModel *prey, guint n_predators,
                           guint first_delay_row, guint32 first_tick, guint elapsed)
{
    RtWidePoint away[RT_PURSUIT_MAX_PREDATORS];

    away[0] = to_point(pack->away[0]);
    for (guint i = 1; i < n_predators; i++)
        away[i] = to_point(pack->away[i]);

    RtWidePoint move = rt_wide_prey_decide(prey, away, n_predators, to_point(pack->prey_move),
                                           pack->stream, first_tick + elapsed);
    if (prey->delay > 0)
        move = delay_move(pack->rows + first_delay_row, prey->delay, elapsed, move);
    pack->prey_move = to_grains(move);
}

RT_INLINE void decide_predators(const Batch *batch, Pack *pack, guint n_predators, guint n_hidden)
{
    for (guint i = 0; i < n_predators; i++) {
        const RtWide *rows = batch->varied >> i & 1 ? pack->rows : batch->shared_rows;

        pack->headings[i] =
            rt_wide_network_steer(rows + batch->first_row[i], n_hidden, to_point(pack->away[i]));
    }
}

/* Returns the lanes in which the prey is then in contact. */
RT_INLINE guint move_everyone(Pack *pack, const RtPursuitWorld *world, guint n_predators)
{
    const RtWide step = rt_wide(world->predator_step);
    const RtWide contact = rt_wide(world->contact_squared);
    const WideGrains prey_move = pack->prey_move;
    RtWide least = contact;

    for (guint i = 0; i < n_predators; i++) {
        WideGrains move = to_grains(rt_wide_point_resize(pack->headings[i], step));
        WideGrains away = {pack->away[i].x + prey_move.x - move.x,
                           pack->away[i].y + prey_move.y - move.y};

        pack->away[i] = away;
        least = rt_wide_min(least, rt_wide_point_get_square(to_point(away)));
    }
    return rt_mask_to_bits(rt_wide_less(least, contact));
}

/* Ends the rollouts in @lanes, writing each one's score at its member's index. */
static void finish(const Batch *batch, Pack *pack, guint lanes, guint n_ticks, gboolean caught,
                   RtScore *scores)
{
    const RtPursuitWorld *world = batch->rollouts->world;
    float lead = (caught ? world->capture_bonus : batch->start_distance) * world->lead_weight;
    float fitness[RT_LANES];
    guint32 members[RT_LANES];

    rt_wide_store(fitness, rt_wide_fnma(sum_distances(pack, world), rt_wide(0.1f), rt_wide(lead)));
    rt_wide_int_store(members, pack->members);
    pack->live &= ~lanes;
    for (; lanes != 0; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);

        scores[members[lane]] = (RtScore){fitness[lane], n_ticks, caught};
    }
}

/* Plays one tick of every pack, and drops the packs in which nothing is left. */
RT_INLINE void advance_sized(Batch *batch, guint elapsed, RtScore *scores, guint n_predators,
                             guint n_hidden)
{
    const RtRollouts *rollouts = batch->rollouts;
    const guint n_packs = batch->n_packs;
    guint caught[MAX_PACKS];
    guint any = 0;

    for (guint p = 0; p < n_packs; p++)
        decide_prey(batch->packs[p], rollouts->prey, n_predators, batch->first_delay_row,
                    rollouts->start->tick, elapsed);
    for (guint p = 0; p < n_packs; p++)
        decide_predators(batch, batch->packs[p], n_predators, n_hidden);
    for (guint p = 0; p < n_packs; p++) {
        caught[p] =
            move_everyone(batch->packs[p], rollouts->world, n_predators) & batch->packs[p]->live;
        any |= caught[p];
    }
    if (any == 0)
        return;

    batch->n_packs = 0;
    for (guint p = 0; p < n_packs; p++) {
        Pack *pack = batch->packs[p];

        if (caught[p] != 0)
            finish(batch, pack, caught[p], elapsed + 1, TRUE, scores);
        batch->packs[batch->n_packs] = pack;
        batch->n_packs += pack->live != 0;
    }
}

/* The default sizes get their own copy of the code, with its loops unrolled. */
static void advance(Batch *batch, guint elapsed, RtScore *scores)
{
    if (batch->n_predators == 3 && batch->n_hidden == 10)
        advance_sized(batch, elapsed, scores, 3, 10);
    else
        advance_sized(batch, elapsed, scores, batch->n_predators, batch->n_hidden);
}

RT_INLINE void copy_lane(void *to, int to_lane, const void *from, int from_lane, gsize n_rows)
{
    char *target = (char *)to + to_lane * sizeof(float);
    const char *source = (const char *)from + from_lane * sizeof(float);

#pragma GCC unroll 8
    for (gsize row = 0; row < n_rows; row++)
        memcpy(target + row * sizeof(RtWide), source + row * sizeof(RtWide), sizeof(float));
}

/* Moves the rollouts of @source into the free lanes of the batch's packs, which has enough. */
static void evacuate(Batch *batch, const Pack *source)
{
    const guint all_lanes = (1u << RT_LANES) - 1;
    const gsize state_rows = G_STRUCT_OFFSET(Pack, away) / sizeof(RtWide) + 2 * batch->n_predators;
    Pack **target = batch->packs;

    for (guint lanes = source->live; lanes != 0; lanes &= lanes - 1) {
        while ((*target)->live == all_lanes)
            target++;

        int from = __builtin_ctz(lanes);
        int to = __builtin_ctz(~(*target)->live);

        copy_lane(*target, to, source, from, state_rows);
        copy_lane((*target)->rows, to, source->rows, from, batch->n_rows);
        (*target)->live |= 1u << to;
    }
}

/* Empties the sparsest pack for as long as the others have room. */
static void repack(Batch *batch)
{
    guint n_live = 0;

    for (guint p = 0; p < batch->n_packs; p++)
        n_live += (guint)__builtin_popcount(batch->packs[p]->live);

    while (n_live + RT_LANES <= batch->n_packs * RT_LANES) {
        guint sparsest = 0;

        for (guint p = 1; p < batch->n_packs; p++)
            if (__builtin_popcount(batch->packs[p]->live) <
                __builtin_popcount(batch->packs[sparsest]->live))
                sparsest = p;

        const Pack *source = batch->packs[sparsest];

        batch->packs[sparsest] = batch->packs[--batch->n_packs];
        evacuate(batch, source);
    }
}

static void run_batch(Batch *batch, RtScore *scores)
{
    const RtRollouts *rollouts = batch->rollouts;

    for (guint elapsed = 0; elapsed < rollouts->n_ticks && batch->n_packs > 0; elapsed++) {
        if (elapsed % CANCEL_TICKS == 0 && g_cancellable_is_cancelled(rollouts->cancellable))
            break;
        if (RT_LANES > 1 && elapsed % REPACK_TICKS == 1)
            repack(batch);
        advance(batch, elapsed, scores);
    }
    for (guint p = 0; p < batch->n_packs; p++)
        finish(batch, batch->packs[p], batch->packs[p]->live, rollouts->n_ticks, FALSE, scores);
    batch->n_packs = 0;
}

static void score(const RtRollouts *rollouts, RtScratch *scratch, guint count, const guint8 *wanted,
                  RtScore *scores)
{
    Batch batch;

    begin_batch(&batch, rollouts, scratch, rollouts->varied, 0);
    for (guint first = 0; first < count; first += RT_LANES) {
        guint n_lanes = MIN(RT_LANES, count - first);
        guint live = (1u << n_lanes) - 1;

        if (wanted != NULL)
            for (guint lane = 0; lane < n_lanes; lane++)
                live ^= (guint)!wanted[first + lane] << lane;
        if (live != 0)
            add_pack(&batch, first, live);
        if (batch.n_packs == MAX_PACKS)
            run_batch(&batch, scores);
    }
    run_batch(&batch, scores);
}

/* The situation of @pack's first lane, one tick after @before. */
static void record(const Pack *pack, guint n_predators, const RtSituation *before,
                   RtSituation *after)
{
    RtGrains move = get_first_lane(pack->prey_move);
    RtGrains prey = {before->prey.x + move.x, before->prey.y + move.y};

    *after = (RtSituation){.tick = before->tick + 1, .prey = prey, .prey_move = move};
    for (guint i = 0; i < n_predators; i++) {
        RtGrains away = get_first_lane(pack->away[i]);

        after->predators[i] = (RtGrains){prey.x - away.x, prey.y - away.y};
    }
}

static RtScore play(const RtRollouts *rollouts, RtScratch *scratch, guint member, RtSituation *path)
{
    RtScore result = {0};
    Batch batch;

    begin_batch(&batch, rollouts, scratch, 0, member);
    add_pack(&batch, member, 1);

    Pack *pack = batch.packs[0];

    pack->members = rt_wide_int(0);
    path[0] = *rollouts->start;
    for (guint elapsed = 0; elapsed < rollouts->n_ticks && pack->live != 0; elapsed++) {
        advance(&batch, elapsed, &result);
        record(pack, batch.n_predators, &path[elapsed], &path[elapsed + 1]);
    }
    finish(&batch, pack, pack->live, rollouts->n_ticks, FALSE, &result);
    return result;
}

static void predict(const RtPursuitWorld *world, const RtPreyModel *prey, RtNoiseKey noise,
                    RtScratch *scratch, const RtSituation *path, guint count, RtGrains *moves)
{
    Pack *pack = (Pack *)scratch;

    pack->stream = rt_wide_draw(noise, 0);
    for (guint elapsed = 0; elapsed < count; elapsed++) {
        place(pack, &path[elapsed], world->n_predators);
        decide_prey(pack, prey, world->n_predators, 0, path[0].tick, elapsed);
        moves[elapsed] = get_first_lane(pack->prey_move);
    }
}

static void read_cues(const RtPursuitWorld *world, const RtSituation *situation, RtCues *cues)
{
    RtWidePoint away[RT_PURSUIT_MAX_PREDATORS] = {0};
    RtWidePoint directions[RT_N_CUES];
    Pack pack;

    place(&pack, situation, world->n_predators);
    for (guint i = 0; i < world->n_predators; i++)
        away[i] = to_point(pack.away[i]);
    cues->clearance = rt_wide_first(
        rt_wide_read_cues(away, world->n_predators, to_point(pack.prey_move), directions));
    for (guint k = 0; k < RT_N_CUES; k++)
        cues->directions[k] =
            (RtPursuitPoint){rt_wide_first(directions[k].x), rt_wide_first(directions[k].y)};
}

static RtPursuitPoint steer(const RtPursuitWorld *world, RtNetworks networks,
                            RtPursuitPoint displacement)
{
    RtWide rows[RT_NETWORK_ROWS(RT_PURSUIT_MAX_HIDDEN)];
    RtWidePoint grains =
        rt_wide_point_scale(rt_wide_point(displacement), rt_wide(1 / world->grain));

    rt_wide_network_load(rows, world, networks, FALSE);

    RtWidePoint heading =
        rt_wide_point_resize(rt_wide_network_steer(rows, world->n_hidden, grains), rt_wide(1));

    return (RtPursuitPoint){rt_wide_first(heading.x), rt_wide_first(heading.y)};
}

const RtRolloutKernel RT_SIMD_NAME(rt_rollout_kernel) = {score, play, predict, read_cues, steer};
