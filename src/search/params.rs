//! The search's margins and reductions. Depths are in 32nds of a ply, and negative log policies in 64ths of a nat.
//!
//! The names are keys of saved tunings and cannot change. In them `surprise` is the negative log policy, `risk` the
//! downside and `promise` the upside.

super::tunable::tunables! {
    /// Half the width of the first aspiration window.
    aspiration = 66, 10..=200;
    /// How much shallower an entry of the table may be than the search that it answers.
    table_slack = 20, 0..=31;
    /// Reverse futility: the margin over beta in 128ths of the downside, and what each ply adds.
    reverse_futility_base = 34, -150..=250;
    reverse_futility_per_ply = 93, 30..=250;
    /// What each ply after the second adds to that growth, for up to twelve plies.
    reverse_futility_per_square = 8, 0..=24;
    /// What a three or a four-three of the opponent adds to it.
    reverse_futility_threatened = 170, 0..=350;
    /// What is added to the downside, so that a calm position keeps some margin.
    reverse_futility_extra_risk = 19, -20..=100;
    /// Razoring: the margin under alpha in 128ths of the upside, what each ply adds, and what is added to the upside.
    razor_base = 179, 0..=500;
    razor_per_ply = 79, 30..=400;
    razor_extra_promise = 45, -20..=200;
    razor_depth = 65, 0..=200;
    /// Move-count pruning: the moves always tried, and sixteenths of a move for each ply and each ply squared.
    move_count_base = 2, 1..=8;
    move_count_per_ply = 19, 4..=64;
    move_count_per_square = 2, 0..=12;
    /// Policy pruning: the negative log policy allowed at no depth, and for each ply.
    surprise_base = 191, 64..=500;
    surprise_per_ply = 31, 8..=100;
    /// The negative log policy that is added for each 400 by which the evaluation and its upside are under alpha.
    surprise_behind = 29, -32..=128;
    /// What is added to it for an answer to a three or a four-three.
    surprise_defence = 40, -64..=128;
    /// How far past the horizon a three or a four-three is still answered.
    threat_horizon = 20, 0..=22;
    /// What a forced block adds to the depth.
    block_extension = -4, -16..=24;
    /// What a move costs: any answer to a three or a four-three, else a three or a four, else a quiet one.
    defence_cost = 23, 8..=48;
    attack_cost = 28, 16..=56;
    quiet_cost = 37, 24..=80;
    /// What eight steps of sharpness take off that cost, and the least that is left.
    sharpness_discount = 26, 0..=64;
    least_cost = 12, 6..=30;
    /// Singular extension: the least depth, and the margin for each ply.
    singular_depth = 240, 100..=400;
    singular_margin = 5, 1..=30;
    singular_extension = 20, 0..=64;
    /// Late-move reduction: the factor on ln(depth) ln(move number), and what each nat of negative log policy adds.
    reduction_scale = 17, 0..=48;
    reduction_per_nat = 14, 0..=32;
    reduction_base = -25, -64..=32;
    reduction_cut_node = 25, 0..=80;
    reduction_not_improving = 21, 0..=48;
    reduction_was_pv = 27, 0..=64;
    /// What is taken off for each ply on the best line, and for each 128 of the upside, up to 400.
    reduction_pv_per_ply = 2, 0..=8;
    reduction_upside = 12, 0..=40;
    /// What is taken off at the root.
    reduction_root = 14, -32..=64;
    /// What is added for an answer to a three or a four-three, for a four as that answer, and for any other four.
    reduction_defence = 22, -32..=80;
    reduction_defending_four = 36, -32..=96;
    reduction_attacking_four = 10, -32..=64;
    /// What is added for each 400 by which the evaluation is under alpha.
    reduction_behind = -1, -16..=48;
    /// What a node without a move from the table loses.
    no_hash_move_reduction = 18, 0..=48;
    /// What later moves lose once one has raised alpha.
    alpha_raised_reduction = 18, 0..=48;
    /// The negative log policy that a full history takes away.
    history_weight = 110, 0..=200;
    /// The most that the evaluation is corrected by the last move, the last two, and the points that make fours.
    correction_last = 143, 0..=900;
    correction_pair = 417, 0..=900;
    correction_fours = 142, 0..=900;
    /// The depth at which a search would teach its whole error.
    correction_depth = 310, 150..=1000;
}
