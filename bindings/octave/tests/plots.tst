% Plots without a display. With $PLOTS set to a folder, the pictures stay there.

%!function keep(name)
%!  folder = getenv('PLOTS');
%!  file = fullfile(merge(isempty(folder), tempdir(), folder), sprintf('%s-%d.png', name, getpid()));
%!  print('-dpng', '-S640,480', file);
%!  assert(stat(file).size > 2000);
%!  if isempty(folder)
%!    delete(file);
%!  end
%!  close('all');
%!endfunction

%!test # the calls of a course's perceptron script, oddities included
%! pause off
%! figure(gcf);
%! setfsize(300, 300);
%! evalc('echo on; clc; pause; echo off');
%! [P, T] = deal([-0.5 -0.5 0.3 0; -0.5 0.5 -0.5 1], [1 1 0 0]);
%! plotpv(P, T);
%! net = newp([-0.5 0.5; -0.5 1], 1);
%! assert(isempty(plotpc(net.iw{1, 1}, net.b{1})));
%! net.initFcn = 'initlay';
%! net.layers{1}.initFcn = 'initwb';
%! net.inputWeights{1, 1}.initFcn = 'rands';
%! net.layerWeights{1, 1}.initFcn = 'rands';
%! net.biases{1}.initFcn = 'rands';
%! net = init(net);
%! assert(all(getwb(net) ~= 0 & abs(getwb(net)) < 1));
%! if pickic == 2
%!   net.iw{1, 1} = [-0.8161 0.3078];
%!   net.b{1} = -0.1680;
%! end
%! first = plotpc(net.iw{1, 1}, net.b{1});
%! [net, tr] = train(net, P, T);
%! last = plotpc(net.iw{1, 1}, net.b{1}, first);
%! assert({tr.num_epochs, sim(net, [-0.5; 0]), numel(findobj(gca, 'type', 'line'))}, {2, 1, 3});
%! assert(net.iw{1} * [get(last, 'xdata'); get(last, 'ydata')] + net.b{1}, [0 0], 1e-12);
%! assert(get(findobj(gca, 'marker', '+'), 'ydata'), [-0.5 0.5]);
%! keep('perceptron');

%!test # one input, and three
%! subplot(1, 2, 1);
%! plotpv([1 2 3], [0 0 1]);
%! assert(get(plotpc(2, -5), 'xdata'), [2.5 2.5]);
%! subplot(1, 2, 2);
%! plotpv(combvec([0 1], [0 1], [0 1]), [0 0 0 1 0 1 1 1]);
%! outline = get(plotpc([1 1 1], -1.5));
%! assert(outline.xdata + outline.ydata + outline.zdata, repmat(1.5, 1, 7), 1e-12);
%! keep('boundaries');

%!test # an error surface, with a trail
%! range = -1:0.2:1;
%! plotes(range, range, errsurf([1 -1.2], [0.5 1], range, range, 'purelin'));
%! first = plotep(0.8, -0.8, 7.9);
%! plotep(-0.2273, 0.7273, 0, first);
%! assert(get(first(2), 'xdata'), [0.8 -0.2273]);
%! keep('surface');

%!test # a fit and its record
%! rng(1);
%! X = linspace(0, 6, 80);
%! T = sin(X) + 0.1 * randn(size(X));
%! [net, tr] = train(fitnet(6), X, T);
%! Y = net(X);
%! plotperform(tr);
%! assert(get(findobj(gca, 'color', [1 0 0]), 'ydata'), tr.tperf);
%! keep('perform');
%! plottrainstate(tr);
%! keep('state');
%! plotregression(T(tr.trainInd), Y(tr.trainInd), 'Training', T(tr.testInd), Y(tr.testInd), 'Test');
%! keep('regression');
%! ploterrhist(T(tr.trainInd) - Y(tr.trainInd), 'Training', T(tr.testInd) - Y(tr.testInd), 'Test', 'bins', 10);
%! assert(sum([get(findobj(gca, 'type', 'hggroup'), 'ydata'){:}](:)), 68);
%! keep('errors');
%! plotfit(net, X, T);
%! keep('fit');
%! view(net);
%! keep('view');
%! hintonwb(net.IW{1}, net.b{1});
%! keep('hinton');

%!test # classes
%! rng(1);
%! T = full(ind2vec(repelem(1:3, 10)));
%! Y = T + 0.5 * randn(size(T));
%! plotconfusion(T, Y);
%! assert(numel(findobj(gca, 'string', sprintf('%.1f%%', 100 * (1 - confusion(T, Y))))) > 0);
%! keep('confusion');
%! plotroc(T, Y);
%! keep('roc');

%!test # a map
%! rng(1);
%! X = [randn(2, 50), randn(2, 50) + 5];
%! net = train(selforgmap([4 3]), X);
%! plotsomhits(net, X);
%! assert(sum(str2double(get(findobj(gca, 'type', 'text'), 'string'))), 100);
%! assert(all(cellfun('isnumeric', get(findobj(gca, 'type', 'patch'), 'facecolor'))));
%! keep('hits');
%! plotsompos(net, X);
%! assert(get(findobj(gca, 'color', [1 0 0]), 'xdata')(:), net.IW{1}(:, 1));
%! keep('positions');
%! for name = {'plotsomtop', 'plotsomnc', 'plotsomnd', 'plotsomplanes'}
%!   feval(name{1}, net);
%!   keep(name{1});
%! end

%!test # a series
%! rng(1);
%! X = randn(1, 200);
%! E = [0 0 X(1:end - 2)];
%! plotinerrcorr(con2seq(X), con2seq(E));
%! bars = get(findobj(gca, 'type', 'hggroup'));
%! assert(bars.xdata(bars.ydata > 0.9), 2);
%! keep('correlation');
%! plotresponse(con2seq(sin((1:200) / 9) + E / 9), con2seq(sin((1:200) / 9)));
%! keep('response');
%! net = configure(narxnet(1:2, 1:3, [4 2], 'closed'), X, E);
%! view(net);
%! assert(numel(findall(gca, 'string', '1:3')), 1);
%! keep('loop');
%! plotwb(net);
%! keep('weights');

%!test # the older pictures
%! subplot(1, 3, 1);
%! plotvec([1 2 3; 3 1 2], [1 2 1], 'o');
%! assert(get(findobj(gca, 'type', 'line'), 'xdata'), {2; [1 3]});
%! subplot(1, 3, 2);
%! plotchar(prprob()(:, 18));
%! subplot(1, 3, 3);
%! ploterr([4 2 1 0.1], 0.2);
%! keep('older');

%!test # plotpc takes the cell arrays net.IW and net.b too, and plotfa draws both curves
%! clf();
%! axis([0 1 0 1]);
%! assert(get(plotpc({[0 2]}, {-1}), 'ydata'), [0.5 0.5]);
%! plotfa(1:2, [3 4], 1:3, [5 6 7]);
%! assert(get(findobj(gca(), 'type', 'line'), 'ydata'), {[5 6 7]; [3 4]});
%! close('all');
