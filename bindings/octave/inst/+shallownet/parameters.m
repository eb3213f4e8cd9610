% The default parameters of the function that a field such as trainFcn names. With no name, all the
% parameters that any such function has.
function values = parameters(field, name)
  persistent known = catalogue();
  [values, users] = known.(field){:};
  if nargin < 2
    return
  elseif isempty(name)
    name = 'none';
  end
  % Most trainers never call the learnFcn, so a wrong one is an error only when it is needed.
  if ~isfield(users, name) && strcmp(field, 'learnFcn')
    name = 'learnh';
  elseif ~isfield(users, name)
    shallownet.lacking('the %s ''%s''; it has %s', field, name, ...
                       strjoin(setdiff(fieldnames(users)', 'none'), ', '));
  end
  values = users.(name);
end

% users has, for each function, the names of its parameters and then its own defaults.
function entry = resolved(every, users)
  for [own, name] = users
    values = rmfield(every, setdiff(fieldnames(every), ostrsplit(own{1}, ' ', true)));
    for k = 2:2:numel(own)
      values.(own{k}) = own{k + 1};
    end
    users.(name) = values;
  end
  entry = {every, users};
end

% For each field, every parameter, and those of each function.
function known = catalogue()
  every = struct('epochs', 1000, 'goal', 0, 'time', Inf, 'min_grad', 1e-5, 'max_fail', 6, 'show', 25, ...
    'showWindow', true, 'showCommandLine', false, 'lr', 0.01, 'mc', 0.9, 'lr_inc', 1.05, ...
    'lr_dec', 0.7, 'max_perf_inc', 1.04, 'delta0', 0.07, 'delt_inc', 1.2, 'delt_dec', 0.5, ...
    'deltamax', 50, 'sigma', 5e-5, 'lambda', 5e-7, 'mu', 0.001, 'mu_dec', 0.1, 'mu_inc', 10, ...
    'mu_max', 1e10, 'searchFcn', 'srchbac', 'alpha', 0.001, 'mem_reduc', 1, 'passes', 1);
  for name = ostrsplit('scale_tol scal_tol beta delta gama low_lim up_lim maxstep minstep bmax batch_frag', ' ')
    every.(name{1}) = [];
  end
  rule = 'epochs goal time max_fail show showWindow showCommandLine';
  slope = [rule ' min_grad'];
  adaptive = [slope ' lr lr_inc lr_dec max_perf_inc'];
  damped = {[slope ' mu mu_dec mu_inc mu_max'], 'min_grad', 1e-7};
  searching = [slope ' searchFcn alpha'];
  users = struct();
  [users.none, users.trainc, users.trainr, users.trains, users.trainru, users.trainbu] = deal({rule});
  users.trainb = {slope, 'min_grad', 1e-6};
  users.traingd = {[slope ' lr']};
  users.traingdm = {[slope ' lr mc']};
  users.traingda = {adaptive};
  users.traingdx = {[adaptive ' mc']};
  users.trainrp = {[slope ' delta0 delt_inc delt_dec deltamax']};
  users.trainscg = {[slope ' sigma lambda'], 'min_grad', 1e-6};
  [users.traincgf, users.traincgp, users.traincgb] = deal({searching, 'min_grad', 1e-10, 'searchFcn', 'srchcha'});
  users.trainoss = {searching, 'min_grad', 1e-10};
  users.trainbfg = {searching, 'min_grad', 1e-6};
  users.trainlm = damped;
  users.trainbr = [damped, {'mu', 0.005, 'max_fail', 0}];
  known.trainFcn = resolved(every, users);

  users = struct();
  [users.none, users.learnp, users.learnpn] = deal({''});
  [users.learnwh, users.learnh, users.learngd, users.learnk, users.learnlv1] = deal({'lr'});
  users.learngdm = {'lr mc'};
  users.learncon = {'lr', 'lr', 0.001};
  users.learnlv2 = {'lr window'};
  users.learnsom = {'order_lr order_steps tune_lr tune_nd'};
  users.learnsomb = {'init_neighborhood steps'};
  known.learnFcn = resolved(struct('lr', 0.01, 'mc', 0.9, 'dr', 0.01, 'window', 0.25, 'order_lr', 0.9, ...
    'order_steps', 1000, 'tune_lr', 0.02, 'tune_nd', 1, 'init_neighborhood', 3, 'steps', 100), users);

  users = struct();
  [users.none, users.dividetrain] = deal({''});
  [users.dividerand, users.divideblock, users.divideint] = deal({'trainRatio valRatio testRatio'});
  users.divideind = {'trainInd valInd testInd'};
  known.divideFcn = resolved(struct('trainRatio', 0.7, 'valRatio', 0.15, 'testRatio', 0.15, ...
                            'trainInd', [], 'valInd', [], 'testInd', []), users);

  users = struct();
  [users.none, users.mse, users.sse, users.mae, users.sae, users.crossentropy] = deal({'regularization normalization'});
  users.msne = {'regularization normalization', 'normalization', 'standard'};
  users.msereg = {'regularization normalization ratio'};
  known.performFcn = resolved(struct('regularization', 0, 'normalization', 'none', 'ratio', 0.9, ...
                             'squaredWeighting', true), users);
end
