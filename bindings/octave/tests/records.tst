% What MATLAB itself computed and recorded, in users' files in $SHALLOWNET_DATA/matlab-saved.

%!function s = opened(name)
%!  s = load(fullfile(getenv('SHALLOWNET_DATA'), 'matlab-saved', [name '.mat']));
%!endfunction

%!function replay(net, X, T, record)
%!  assert(perform(net, T(:, record.trainInd), net(X(:, record.trainInd))), record.best_perf, -1e-9);
%!  net = revert(net);
%!  net.divideFcn = 'divideind';
%!  net.divideParam = struct('trainInd', record.trainInd, 'valInd', record.valInd, 'testInd', record.testInd);
%!  warning('off', 'shallownet:untrained', 'local');
%!  [~, tr] = train(net, X, T);
%!  assert([tr.num_epochs, tr.best_epoch], [record.num_epochs, record.best_epoch]);
%!  for name = setdiff(record.states, {'time', 'gradient'})
%!    assert({name{1}, tr.(name{1})}, {name{1}, record.(name{1})}, -1e-4);
%!  end
%!  assert(tr.gradient, record.gradient, 1e-4 * record.gradient + 1e-12);
%!  assert(any(strfind(tr.stop, 'gradient')), any(strfind(record.stop, 'gradient')));
%!endfunction

%!testif HAVE_ZLIB; ~isempty(getenv('SHALLOWNET_DATA'))
%! s = opened('fitnet-trainlm-2024');
%! assert(s.net(s.x), s.y, 1e-9);
%! replay(s.net, s.x, s.t, s.tr);

%!testif HAVE_ZLIB; ~isempty(getenv('SHALLOWNET_DATA'))
%! s = opened('feedforward-trainscg-2019');
%! assert(s.net(s.p), s.a, 1e-9);
%! assert(nthargout(1:2, @bodyfat_dataset), {s.bodyfatInputs, s.bodyfatTargets});
%! replay(s.net, s.p, s.t, s.netstruct);

%!testif HAVE_ZLIB; ~isempty(getenv('SHALLOWNET_DATA'))
%! s = opened('feedforward-trainbr-2019');
%! assert(s.net(s.p), s.a, 1e-9);
%! replay(s.net, s.p, s.t, s.netstruct);

%!testif HAVE_ZLIB; ~isempty(getenv('SHALLOWNET_DATA'))
%! s = opened('patternnet-traingdx-2023');
%! replay(s.net, s.Xtrain', full(ind2vec(s.Ytrain(:)')), s.tr);

%!testif HAVE_ZLIB; ~isempty(getenv('SHALLOWNET_DATA'))
%! s = opened('newrbe-2019');
%! assert(s.mushepsrbe(s.ptest), s.atest, 1e-9);
%! net = newrbe(s.ptrain, s.ttrain, sqrt(log(2)) / s.mushepsrbe.b{1}(1));
%! assert(net.LW{2, 1} == 0, s.mushepsrbe.LW{2, 1} == 0);
%! assert(net(s.ptest), s.atest, 1e-6);

%!testif HAVE_ZLIB; ~isempty(getenv('SHALLOWNET_DATA'))
%! s = opened('nntool-newff-2022');
%! assert(s.fg(s.i), s.fg_outputs, 1e-9);
%! assert(s.fg.trainParam, fitnet().trainParam);

%!testif HAVE_ZLIB; ~isempty(getenv('SHALLOWNET_DATA'))
%! net = opened('narx-2022').net;
%! data = dlmread(fullfile(getenv('SHALLOWNET_DATA'), 'matlab-saved', 'narx-2022.first20.csv'))';
%! [X, T] = deal(con2seq(data(1:3, :)), con2seq(data(4:5, :)));
%! [Xs, Xi, Ai] = preparets(net, X(1:10), {}, T(1:10));
%! [~, Xf, Af] = net(Xs, Xi, Ai);
%! [closed, Xi, Ai] = closeloop(net, Xf, Af);
%! assert(cell2mat(closed(X(11:20), Xi, Ai))(:, [1 end]), [0.5565 0.5189; 2.3578 2.4504], 5e-5);
