% The functions of version 2, which pass weights about in place of a network.

%!shared P, T, W1, b1, W2, b2
%! rng(1);
%! [P, T] = deal(-1:0.1:1, sin(-2:0.2:2));
%! [W1, b1, W2, b2] = initff(P, 4, 'tansig', T, 'purelin');

%!test # an epoch of trainbp is the textbook's loop
%! [A1, A2] = simuff(P, W1, b1, 'tansig', W2, b2, 'purelin');
%! D2 = deltalin(A2, T - A2);
%! [dW1, db1] = learnbp(P, deltatan(A1, D2, W2), 0.001);
%! [dW2, db2] = learnbp(A1, D2, 0.001);
%! evalc('found = nthargout(1:6, @trainbp, W1, b1, ''tansig'', W2, b2, ''purelin'', P, T, [NaN 1 0 0.001]);');
%! assert([found(1:5), found{6}(1)], {W1 + dW1, b1 + db1, W2 + dW2, b2 + db2, 1, sumsqr(T - A2)}, 1e-12);

%!test # the other trainers reach a goal
%! for each = {@trainbpx, 2; @trainbpa, 2; @trainbpm, 1; @trainlm, 1}'
%!   [V1, c1, V2, c2, epochs, record] = each{1}(W1, b1, 'tansig', W2, b2, 'purelin', P, T, [Inf 20000 0.02]);
%!   assert({size(record), record(1, end)}, {[each{2}, epochs + 1], sumsqr(T - simuff(P, V1, c1, 'tansig', V2, c2, 'purelin'))}, 1e-9);
%!   assert(record(1, end) <= 0.02);
%! end

%!test # the course's first example takes its four epochs
%! X = [-0.5 -0.5 0.3 0; -0.5 0.5 -0.5 1];
%! [W, b, epochs] = trainp([-0.8161 0.3078], -0.168, X, [1 1 0 0], -1);
%! assert({W, epochs, simup(X, W, b)}, {[-2.6161 -0.6922], 4, [1 1 0 0]}, 1e-12);

%!assert(nthargout(1:2, @solvelin, [1 2 3], [2 4.1 5.9]), {1.95, 0.1}, 1e-12)
%!assert(nthargout(1:2, @trainwh, 0, 0, [1 2 3], [2 4.1 5.9], [-1 5000 0]), {1.95, 0.1}, 1e-9)
%!assert(adaptwh([0 0], 0, [1 2 2 3; 2 1 3 1], [4 5 7 7], 0.1), [0 2 6 5.8], 1e-12)
%!assert(delaysig(1:4, 1, 2), [0 1 2 3; 0 0 1 2])
%!assert(sumsqr(T - simurb(P, nthargout(1:4, @solverb, P, T, [Inf NaN 1e-3]){:})) <= 1e-3)
%!assert(simuhop([0.3; -0.1], nthargout(1:2, @solvehop, [1 -1; -1 1]){:}, 50), [1; -1])
