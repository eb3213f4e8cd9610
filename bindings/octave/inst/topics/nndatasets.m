% Stand-ins for the sample sets, with made-up numbers. Call or load one by its name.
%
%   abalone_dataset bodyfat_dataset building_dataset cancer_dataset chemical_dataset
%   chickenpox_dataset cho_dataset crab_dataset engine_dataset exchanger_dataset glass_dataset
%   house_dataset iris_dataset maglev_dataset ph_dataset simpleclass_dataset simplecluster_dataset
%   simplefit_dataset simplenar_dataset simplenarx_dataset simpleseries_dataset solar_dataset
%   thyroid_dataset valve_dataset wine_dataset
